-- Output files and merges.

-- case map-only
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
CREATE TABLE target (id bigint, k10 int, k1000 int, v double, s string);
INSERT OVERWRITE TABLE target SELECT * FROM t_spread;
set hive.merge.mapfiles=false;
INSERT OVERWRITE TABLE target SELECT * FROM t_spread WHERE k10 < 5;
INSERT INTO TABLE target VALUES (1, 2, 3, 4, 'five');

-- case merge-switches
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set mapreduce.job.reduces=5;
CREATE TABLE target (id bigint, k10 int, k1000 int, v double, s string);
INSERT OVERWRITE TABLE target SELECT * FROM t_one DISTRIBUTE BY id;
set hive.merge.mapredfiles=true;
INSERT OVERWRITE TABLE target SELECT * FROM t_one DISTRIBUTE BY id;
set hive.merge.tezfiles=true;
INSERT OVERWRITE TABLE target SELECT * FROM t_one DISTRIBUTE BY id;

-- case merge-sizes
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.merge.tezfiles=true;
set hive.merge.smallfiles.avgsize=20000;
CREATE TABLE target (id bigint, k10 int, k1000 int, v double, s string);
INSERT OVERWRITE TABLE target SELECT * FROM t_local;
set hive.merge.smallfiles.avgsize=300000;
set hive.merge.size.per.task=500000;
INSERT OVERWRITE TABLE target SELECT * FROM t_local;

-- case merge-orc
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.merge.tezfiles=true;
CREATE TABLE target STORED AS ORC AS SELECT * FROM t_spread;

-- case static-partition
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
CREATE TABLE target (id bigint, k10 int, k1000 int, v double, s string) PARTITIONED BY (dt string) STORED AS PARQUET;
INSERT OVERWRITE TABLE target PARTITION (dt = 'x') SELECT id, max(k10), max(k1000), sum(v), max(s) FROM t_counted GROUP BY id;

-- case dynamic-partitions
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.merge.mapfiles=false;
CREATE TABLE target (id bigint, s string) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 FROM t_analyzed;
set hive.merge.mapfiles=true;
set hive.merge.tezfiles=true;
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 % 3 FROM t_one;

-- case copy-partitions
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.merge.mapfiles=false;
CREATE TABLE target (id bigint, k10 int, k1000 int, v double, s string) PARTITIONED BY (dt string);
INSERT OVERWRITE TABLE target PARTITION (dt) SELECT * FROM t_days WHERE dt < '2024-01-05';

-- case buckets
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
CREATE TABLE target (id bigint, k10 int, k1000 int, v double, s string) CLUSTERED BY (id) INTO 6 BUCKETS;
INSERT OVERWRITE TABLE target SELECT * FROM t_one;
set hive.exec.reducers.max=4;
INSERT OVERWRITE TABLE target SELECT * FROM t_one;

-- case partitioned-buckets
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE target (id bigint, s string) PARTITIONED BY (k int) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC;
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 % 3 FROM t_one;

-- case multi-insert
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.merge.mapfiles=false;
CREATE TABLE first_out (k bigint, n double);
CREATE TABLE second_out (k bigint, n double);
FROM t_spread INSERT OVERWRITE TABLE first_out SELECT id, v WHERE k10 < 3 INSERT OVERWRITE TABLE second_out SELECT id, v WHERE k10 > 6;
FROM t_one INSERT OVERWRITE TABLE first_out SELECT k10, sum(v) GROUP BY k10 INSERT OVERWRITE TABLE second_out SELECT k1000, sum(v) GROUP BY k1000;

-- case union
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.merge.mapfiles=false;
CREATE TABLE target (id bigint);
INSERT OVERWRITE TABLE target SELECT id FROM t_one UNION ALL SELECT id FROM t_mid;

-- case join
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.auto.convert.join=false;
CREATE TABLE target AS SELECT a.id, a.s, m.note FROM t_spread a JOIN t_mid m ON a.id = m.id;

-- case ordered
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
CREATE TABLE target AS SELECT * FROM t_spread ORDER BY v;

-- case directory
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.merge.mapfiles=false;
INSERT OVERWRITE DIRECTORY '/exports/ids' SELECT id FROM t_spread;

-- case write-then-read
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.merge.mapfiles=false;
CREATE TABLE copied AS SELECT * FROM t_spread;
SELECT k10, count(*) FROM copied GROUP BY k10;
CREATE TABLE summed STORED AS ORC AS SELECT k1000, k10, sum(v) AS v FROM copied GROUP BY k1000, k10;
SELECT k10, count(*) FROM summed GROUP BY k10;

-- case compressed-then-read
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set mapreduce.job.reduces=3;
set hive.exec.compress.output=true;
set mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.DefaultCodec;
CREATE TABLE packed AS SELECT * FROM t_local DISTRIBUTE BY id;
SELECT k10, count(*) FROM packed GROUP BY k10;
