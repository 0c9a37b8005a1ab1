-- Problems that users have met, scaled down, and the limits that stop a job.

-- case uneven-files mr
set mapreduce.input.fileinputformat.split.maxsize=204800;
SELECT k10, count(*) FROM t_uneven GROUP BY k10;

-- case too-many-files
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.exec.max.created.files=20;
set hive.merge.mapfiles=false;
CREATE TABLE target (id bigint) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, k10 FROM t_spread;
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, k10 FROM t_spread DISTRIBUTE BY k10;

-- case too-many-partitions
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.exec.max.dynamic.partitions.pernode=9;
CREATE TABLE target (id bigint) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, k10 FROM t_one;
set hive.exec.max.dynamic.partitions.pernode=8;
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, k10 FROM t_one;
set hive.exec.max.dynamic.partitions.pernode=100;
set hive.exec.max.dynamic.partitions=9;
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, k10 FROM t_one;

-- case strict-dynamic-partition
CREATE TABLE target (id bigint) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE target PARTITION (k) SELECT id, g5 FROM t_dim;

-- case string-joined-to-bigint
CREATE TABLE as_text (n string);
CREATE TABLE as_number (n bigint);
INSERT INTO TABLE as_text VALUES ('150970594253582620');
INSERT INTO TABLE as_number VALUES (150970594253582621);
SELECT a.n, b.n FROM as_text a JOIN as_number b ON a.n = b.n;

-- case one-orc-file tez
set hive.exec.orc.split.strategy=BI;
set tez.grouping.min-size=51200;
set tez.grouping.max-size=1048576;
set hive.exec.reducers.bytes.per.reducer=65536;
SELECT s, count(*) FROM orc_big GROUP BY s;

-- case outer-join-filter
SELECT a.id FROM t_dim a LEFT JOIN t_days b ON a.id = b.k1000 AND b.k10 = 1 WHERE b.dt = '2024-01-01';
SELECT a.id FROM t_dim a LEFT JOIN t_days b ON a.id = b.k1000 AND b.k10 = 1 AND b.dt = '2024-01-01';

-- case union-subdirectories
CREATE TABLE target (n int);
INSERT INTO TABLE target SELECT 1 UNION ALL SELECT 2;
INSERT OVERWRITE TABLE target SELECT g5 FROM t_dim UNION ALL SELECT k10 FROM t_one;

-- case count-distinct
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set mapred.reduce.tasks=8;
SELECT count(DISTINCT id) FROM t_one;
SELECT count(*) FROM (SELECT DISTINCT id FROM t_one) x;

-- case skewindata-multi-distinct
set hive.groupby.skewindata=true;
SELECT count(DISTINCT k10), count(DISTINCT k1000) FROM t_one;
SELECT count(DISTINCT k10, k1000) FROM t_one;
CREATE TABLE target AS SELECT DISTINCT k1000 FROM t_one;

-- case cartesian-join
SELECT count(*) FROM t_dim a, t_dim b, t_dim c WHERE a.id = b.id AND c.id < 3;

-- case merge-mapfiles-on-tez tez
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.merge.mapfiles=true;
CREATE TABLE unmerged AS SELECT * FROM t_spread;
set hive.merge.tezfiles=true;
CREATE TABLE merged_out AS SELECT * FROM t_spread;

-- case misspelt-settings mr
set hive.exec.dynamici.partition=true;
set hive.exec.parallel=ture;
set map.reduce.tasks=8;
SELECT k10, count(*) FROM t_one GROUP BY k10;
