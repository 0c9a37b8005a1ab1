-- ORC, Parquet, sequence, bucketed and transactional input.

-- case orc-defaults
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
SELECT k10, count(*) FROM orc_big GROUP BY k10;
SELECT k10, count(*) FROM orc_many GROUP BY k10;
SELECT k10, count(*) FROM orc_days WHERE dt >= '2024-01-03' GROUP BY k10;

-- case orc-bi
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set hive.exec.orc.split.strategy=BI;
SELECT k10, count(*) FROM orc_big GROUP BY k10;
SELECT k10, count(*) FROM orc_many GROUP BY k10;

-- case orc-etl
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set hive.exec.orc.split.strategy=ETL;
SELECT k10, count(*) FROM orc_big GROUP BY k10;
SELECT k10, max(s), sum(v), max(id) FROM orc_big GROUP BY k10;
SELECT k10, count(*) FROM orc_many GROUP BY k10;

-- case orc-hybrid mr
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SELECT k10, count(*) FROM orc_big GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=300000;
SELECT k10, count(*) FROM orc_big GROUP BY k10;
SELECT k10, count(*) FROM orc_days GROUP BY k10;

-- case parquet
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
set mapreduce.input.fileinputformat.split.maxsize=600000;
set tez.grouping.min-size=300000;
set tez.grouping.max-size=900000;
SELECT k10, count(*) FROM parquet_big GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
SELECT k10, count(*) FROM parquet_many GROUP BY k10;

-- case parquet-plain mr
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SELECT k10, count(*) FROM parquet_big GROUP BY k10;
SELECT k10, count(*) FROM parquet_many GROUP BY k10;

-- case sequence
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
SELECT k10, count(*) FROM sequence_three GROUP BY k10;

-- case buckets
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
SELECT k10, count(*) FROM buckets_text GROUP BY k10;
SELECT k10, count(*) FROM buckets_text TABLESAMPLE (BUCKET 1 OUT OF 4 ON id) GROUP BY k10;

-- case sort-merge-join
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
set hive.auto.convert.sortmerge.join=true;
set hive.optimize.bucketmapjoin=true;
set hive.optimize.bucketmapjoin.sortedmerge=true;
set hive.auto.convert.join.noconditionaltask.size=1000;
set hive.mapjoin.smalltable.filesize=1000;
SELECT count(*) FROM buckets_left a JOIN buckets_right b ON a.id = b.id;

-- case acid-deltas
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
SELECT k10, count(*) FROM acid_deltas GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
set tez.grouping.min-size=10000;
set tez.grouping.max-size=30000;
SELECT k10, sum(v) FROM acid_deltas GROUP BY k10;

-- case acid-base 3.1 4.0
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
SELECT k10, count(*) FROM acid_base GROUP BY k10;
SELECT k10, count(*) FROM acid_insert_only GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
set tez.grouping.min-size=20000;
set tez.grouping.max-size=60000;
SELECT k10, sum(v) FROM acid_base GROUP BY k10;
SELECT k10, sum(v) FROM acid_insert_only GROUP BY k10;

-- case acid-writes
set hive.support.concurrency=true;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=1000000;
CREATE TABLE target (id bigint, k10 int, k1000 int, v double, s string) CLUSTERED BY (id) INTO 3 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
INSERT INTO TABLE target SELECT * FROM t_one;
UPDATE target SET v = 0 WHERE k10 = 1;
DELETE FROM target WHERE k10 = 2;
