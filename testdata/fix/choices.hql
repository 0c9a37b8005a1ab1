-- case workaround: --profile cdh-6
-- shows: unsafe: it reverses hive.auto.convert.join=false
-- hadvise: size facts=1TiB
-- hadvise: size dim=100KiB
-- Map joins are off on purpose: HIVE-14555 makes this job fail at random.
set hive.auto.convert.join=false;
INSERT OVERWRITE TABLE o SELECT f.id, d.v FROM facts f JOIN dim d ON f.k = d.k;

-- case eight reducers: --profile cdh-5
-- shows: unsafe: it reverses mapred.reduce.tasks=8
-- hadvise: size edits=1TiB,format=parquet
-- 8 output files: the result is tiny
SET mapred.reduce.tasks = 8;
INSERT OVERWRITE TABLE o SELECT wiki, platform, count(*) FROM edits GROUP BY wiki, platform;
-- fixed
-- hadvise: size edits=1TiB,format=parquet
-- 8 output files: the result is tiny
SET mapreduce.job.reduces = 8;
INSERT OVERWRITE TABLE o SELECT wiki, platform, count(*) FROM edits GROUP BY wiki, platform;

-- case million reducers: --profile hdp-3
-- never shows: reducers.max=[0-9]{5}
-- hadvise: size clicks=2TiB,format=orc,rows=20000000000
INSERT OVERWRITE TABLE i
SELECT a,b,c,d,e,f,g,h, count(*) FROM clicks GROUP BY a,b,c,d,e,f,g,h WITH CUBE;

-- case an input format of the author: --size t=1GiB,files=5000
-- shows: unsafe: it reverses hive.input.format
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SELECT a, count(*) FROM t GROUP BY a;

-- case splits that an operator would refuse: --engine tez
-- shows: split-size-mismatch
-- never shows: tez.grouping
set mapreduce.input.fileinputformat.split.maxsize=50000;
SELECT a, count(*) FROM t GROUP BY a;

-- case a limit on partitions: --size logs=200GiB --size by_day=0,partitions=3000
-- shows: unsafe: it lifts the guard hive.exec.max.dynamic.partitions
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE by_day PARTITION (day) SELECT id, day FROM logs DISTRIBUTE BY day;

-- case no size
-- shows: DISTRIBUTE BY day . unsafe: no known size
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE by_day PARTITION (day) SELECT id, day FROM logs;

-- case no count of partitions: --size logs=200GiB
-- shows: DISTRIBUTE BY day . unsafe: one reducer may then get
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE by_day PARTITION (day) SELECT id, day FROM logs;

-- case a new finding: --size logs=200GiB --size by_day=0,partitions=76
-- shows: DISTRIBUTE BY day . unsafe: it causes a new finding
set mapreduce.job.reduces=2;
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE by_day PARTITION (day) SELECT id, day FROM logs;

-- case no value to restore: --size t=100MiB
-- shows: mapredfiles=true; . not applied by --fix
set mapreduce.job.reduces=200;
INSERT OVERWRITE TABLE o SELECT a, b FROM t DISTRIBUTE BY a;
SELECT 1;

-- case the cap on reducers: --profile hive-3.1 --size t=10TiB
-- shows: reducers.max=10000; . unsafe: it lifts the guard
INSERT OVERWRITE TABLE o SELECT a, b FROM t DISTRIBUTE BY a;
