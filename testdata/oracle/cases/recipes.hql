-- The classic tuning recipes. Each case runs its statement without the change, then with it.

-- case equal-split-sizes
SELECT k10, count(*) FROM t_local GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=200000;
set mapreduce.input.fileinputformat.split.minsize=200000;
SELECT k10, count(*) FROM t_local GROUP BY k10;
set tez.grouping.min-size=200000;
set tez.grouping.max-size=200000;
SELECT k10, count(*) FROM t_local GROUP BY k10;

-- case equal-split-sizes-plain mr
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SELECT k10, count(*) FROM t_one GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=50000;
set mapreduce.input.fileinputformat.split.minsize=50000;
SELECT k10, count(*) FROM t_one GROUP BY k10;
set mapreduce.job.maps=4;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case combine-small-files mr
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SELECT k10, count(*) FROM t_seven GROUP BY k10;
set hive.input.format=org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
SELECT k10, count(*) FROM t_seven GROUP BY k10;
set mapreduce.input.fileinputformat.split.minsize.per.node=256000000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=256000000;
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case one-mapper-one-host
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=150000;
SELECT k10, count(*) FROM t_local GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
set mapreduce.input.fileinputformat.split.minsize=2147483648;
SELECT k10, count(*) FROM t_local GROUP BY k10;

-- case one-mapper-several-hosts
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=150000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
set mapreduce.input.fileinputformat.split.minsize=2147483648;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
set mapreduce.input.fileinputformat.split.minsize.per.node=2147483648;
set mapreduce.input.fileinputformat.split.minsize.per.rack=2147483648;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
set tez.grouping.max-size=2147483648;
set tez.grouping.min-size=2147483648;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case limit-forces-reducer
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=150000;
set hive.merge.mapfiles=false;
CREATE TABLE target (id bigint, k10 int, k1000 int, v double, s string);
INSERT OVERWRITE TABLE target SELECT * FROM t_spread;
SELECT * FROM target;
set mapreduce.job.reduces=4;
INSERT OVERWRITE TABLE target SELECT * FROM t_spread LIMIT 99999999;
SELECT * FROM target;
INSERT OVERWRITE TABLE target SELECT * FROM t_spread LIMIT 1000;
SELECT id FROM target;
INSERT OVERWRITE TABLE target SELECT * FROM t_spread LIMIT 9999999999;

-- case sort-dynamic-partition 2.3 3.1
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=150000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.merge.mapfiles=false;
CREATE TABLE target (id bigint, s string) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 % 4 FROM t_spread;
SELECT * FROM target;
set hive.optimize.sort.dynamic.partition=true;
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 % 4 FROM t_spread;
SELECT * FROM target;

-- case sort-dynamic-partition-threshold 4.0
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=150000;
set hive.merge.mapfiles=false;
set hive.optimize.sort.dynamic.partition.threshold=-1;
CREATE TABLE target (id bigint, s string) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 % 4 FROM t_spread;
SELECT * FROM target;
set hive.optimize.sort.dynamic.partition.threshold=1;
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 % 4 FROM t_spread;
SELECT * FROM target;

-- case sort-dynamic-partition-keys mr
set hive.optimize.sort.dynamic.partition=true;
set hive.optimize.sort.dynamic.partition.threshold=1;

-- case sort-dynamic-partition-strict 2.3 3.1
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=150000;
set hive.merge.mapfiles=false;
set hive.optimize.sort.dynamic.partition=true;
CREATE TABLE target (id bigint, s string) PARTITIONED BY (dt string, k int);
INSERT OVERWRITE TABLE target PARTITION (dt = 'x', k) SELECT id, s, k10 % 4 FROM t_one;

-- case distribute-by-partition
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=150000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.merge.mapfiles=false;
CREATE TABLE target (id bigint, s string) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 % 4 AS k FROM t_spread;
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 % 4 AS k FROM t_spread DISTRIBUTE BY k;
SELECT * FROM target;
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, s, k10 % 4 AS k FROM t_spread DISTRIBUTE BY k, pmod(hash(id), 2);
SELECT * FROM target;

-- case reducer-size-and-cap
set hive.exec.reducers.bytes.per.reducer=250000;
SELECT id, max(s) FROM t_counted GROUP BY id;
set hive.exec.reducers.bytes.per.reducer=65536;
SELECT id, max(s) FROM t_counted GROUP BY id;
set hive.exec.reducers.max=5;
SELECT id, max(s) FROM t_counted GROUP BY id;
