-- Mappers over text on Tez. The container size decides how many slots local mode has.

-- case defaults tez
SELECT k10, count(*) FROM t_spread GROUP BY k10;
SELECT k10, count(*) FROM t_small GROUP BY k10;
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case sizes tez
set tez.grouping.min-size=50000;
set tez.grouping.max-size=50000;
SELECT k10, count(*) FROM t_one GROUP BY k10;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
set tez.grouping.min-size=200000;
set tez.grouping.max-size=200000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
SELECT k10, count(*) FROM t_replicas GROUP BY k10;
SELECT k10, count(*) FROM t_local GROUP BY k10;

-- case waves tez
set tez.grouping.min-size=20000;
SELECT k10, count(*) FROM t_local GROUP BY k10;
SELECT k10, count(*) FROM t_replicas GROUP BY k10;
set tez.grouping.split-waves=1;
SELECT k10, count(*) FROM t_local GROUP BY k10;
set tez.grouping.split-waves=3;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case many-slots tez
set hive.tez.container.size=256;
set tez.grouping.min-size=20000;
SELECT k10, count(*) FROM t_one GROUP BY k10;
SELECT k10, count(*) FROM t_local GROUP BY k10;
set tez.grouping.min-size=150000;
SELECT k10, count(*) FROM t_replicas GROUP BY k10;

-- case one-slot tez
set hive.tez.container.size=4096;
set tez.grouping.min-size=10000;
SELECT k10, count(*) FROM t_local GROUP BY k10;
set tez.grouping.max-size=300000;
SELECT k10, count(*) FROM t_local GROUP BY k10;

-- case split-count tez
set tez.grouping.split-count=3;
SELECT k10, count(*) FROM t_local GROUP BY k10;
SELECT k10, count(*) FROM t_small GROUP BY k10;

-- case small-files tez
set tez.grouping.min-size=20000;
set tez.grouping.max-size=40000;
SELECT k10, count(*) FROM t_small GROUP BY k10;
SELECT k10, count(*) FROM t_gzips GROUP BY k10;

-- case compressed tez
set tez.grouping.min-size=40000;
set tez.grouping.max-size=100000;
SELECT k10, count(*) FROM t_gzip GROUP BY k10;
SELECT k10, count(*) FROM t_bzip GROUP BY k10;
SELECT k10, count(*) FROM t_seven GROUP BY k10;
SELECT k10, count(*) FROM t_header GROUP BY k10;

-- case empty tez
SELECT k10, count(*) FROM t_empty GROUP BY k10;
SELECT k10, count(*) FROM t_zero GROUP BY k10;
SELECT k10, count(*) FROM t_days WHERE dt = '1999-01-01' GROUP BY k10;

-- case partitions tez
set tez.grouping.min-size=60000;
set tez.grouping.max-size=120000;
SELECT k10, count(*) FROM t_days GROUP BY k10;
SELECT k10, count(*) FROM t_days WHERE dt IN ('2024-01-02', '2024-01-05') GROUP BY k10;
SELECT k10, count(*) FROM t_hours WHERE hr = '12' GROUP BY k10;

-- case mapreduce-keys tez
set mapreduce.input.fileinputformat.split.maxsize=50000;
set mapreduce.input.fileinputformat.split.minsize=50000;
SELECT k10, count(*) FROM t_local GROUP BY k10;
set hive.tez.input.format=org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
set mapreduce.input.fileinputformat.split.maxsize=300000;
set mapreduce.input.fileinputformat.split.minsize=1;
SELECT k10, count(*) FROM t_local GROUP BY k10;

-- case rejected tez
set tez.grouping.max-size=100000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;
