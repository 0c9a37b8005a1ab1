-- Mappers over text on MapReduce, under both input formats.

-- case one-file mr
SELECT k10, count(*) FROM t_one GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=100000;
set mapreduce.input.fileinputformat.split.minsize=100000;
SELECT k10, count(*) FROM t_one GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=50000;
set mapreduce.input.fileinputformat.split.minsize=50000;
SELECT k10, count(*) FROM t_one GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=70000;
set mapreduce.input.fileinputformat.split.minsize=1;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case locality mr
SELECT k10, count(*) FROM t_spread GROUP BY k10;
SELECT k10, count(*) FROM t_replicas GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=150000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
SELECT k10, count(*) FROM t_replicas GROUP BY k10;
SELECT k10, count(*) FROM t_local GROUP BY k10;
set mapreduce.input.fileinputformat.split.minsize.per.node=100000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=120000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
SELECT k10, count(*) FROM t_replicas GROUP BY k10;

-- case small-files mr
SELECT k10, count(*) FROM t_small GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=20000;
SELECT k10, count(*) FROM t_small GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=60000;
set mapreduce.input.fileinputformat.split.minsize.per.node=60000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=60000;
SELECT k10, count(*) FROM t_small GROUP BY k10;

-- case old-names mr
set mapred.max.split.size=90000;
set mapred.min.split.size.per.node=90000;
set mapred.min.split.size.per.rack=90000;
set mapred.reduce.tasks=3;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case rejected mr
set mapreduce.input.fileinputformat.split.minsize.per.node=100000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
set mapreduce.input.fileinputformat.split.minsize.per.rack=100000;
set mapreduce.input.fileinputformat.split.maxsize=50000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case compressed mr
set mapreduce.input.fileinputformat.split.maxsize=100000;
SELECT k10, count(*) FROM t_gzip GROUP BY k10;
SELECT k10, count(*) FROM t_gzips GROUP BY k10;
SELECT k10, count(*) FROM t_bzip GROUP BY k10;
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case header mr
SELECT k10, count(*) FROM t_header GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=100000;
SELECT k10, count(*) FROM t_header GROUP BY k10;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SELECT k10, count(*) FROM t_header GROUP BY k10;

-- case empty mr
SELECT k10, count(*) FROM t_empty GROUP BY k10;
SELECT k10, count(*) FROM t_zero GROUP BY k10;
SELECT k10, count(*) FROM t_days WHERE dt = '1999-01-01' GROUP BY k10;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SELECT k10, count(*) FROM t_zero GROUP BY k10;

-- case partitions mr
set mapreduce.input.fileinputformat.split.maxsize=80000;
SELECT k10, count(*) FROM t_days GROUP BY k10;
SELECT k10, count(*) FROM t_days WHERE dt = '2024-01-02' GROUP BY k10;
SELECT k10, count(*) FROM t_days WHERE dt BETWEEN '2024-01-02' AND '2024-01-04' AND k1000 < 50 GROUP BY k10;
SELECT k10, count(*) FROM t_hours WHERE hr = '12' GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=256000000;
set hive.mapper.cannot.span.multiple.partitions=true;
SELECT k10, count(*) FROM t_hours GROUP BY k10;

-- case plain mr
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SELECT k10, count(*) FROM t_one GROUP BY k10;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
SELECT k10, count(*) FROM t_gzips GROUP BY k10;
SELECT k10, count(*) FROM t_bzip GROUP BY k10;
set mapreduce.input.fileinputformat.split.maxsize=30000;
SELECT k10, count(*) FROM t_one GROUP BY k10;
set mapreduce.input.fileinputformat.split.minsize=200000;
SELECT k10, count(*) FROM t_local GROUP BY k10;
set mapreduce.input.fileinputformat.split.minsize=1;
set mapreduce.job.maps=7;
SELECT k10, count(*) FROM t_one GROUP BY k10;
SELECT k10, count(*) FROM t_hours WHERE dt <= '2024-01-02' GROUP BY k10;
