-- case tiny splits: --profile hive-2.3 --size t=20GiB
set mapreduce.input.fileinputformat.split.maxsize=8388608; -- want warning "2,560 mappers of 8 MiB each" option "^safe: .*maxsize=256000000"
SELECT k, count(*) FROM t GROUP BY k;
-- fixed
set mapreduce.input.fileinputformat.split.maxsize=256000000;
set mapreduce.input.fileinputformat.split.minsize=256000000;
SELECT k, count(*) FROM t GROUP BY k;
-- case small files on many hosts: --size t=1GiB,files=90000 --hiveconf hadvise.cluster.hosts=900
SELECT k, count(*) FROM t GROUP BY k; -- want warning "longer starting" option "per.rack=256000000; → .*5 mappers"
-- case tiny groups on Tez: --engine tez --size t=4GiB,files=4000
set tez.grouping.min-size=1048576;
set tez.grouping.max-size=2097152; -- want warning "longer starting" option "tez.grouping.min-size=256000000"
SELECT k, count(*) FROM t GROUP BY k;
-- case built-in functions are cheap: --size t=20GiB
set mapred.max.split.size=8388608; -- want warning "2,560 mappers"
INSERT OVERWRITE TABLE o SELECT upper(coalesce(k, 'x')) FROM t WHERE length(k) > 1;
-- case many mappers of a fair size: --size t=570GiB
SELECT k, count(*) FROM t GROUP BY k;
-- case few small ones: --size t=1GiB
set mapreduce.input.fileinputformat.split.maxsize=8388608;
SELECT k, count(*) FROM t GROUP BY k;
-- case a script for each row: --size t=20GiB
set mapreduce.input.fileinputformat.split.maxsize=8388608;
SELECT TRANSFORM (k) USING 'slow.py' FROM t;
INSERT OVERWRITE TABLE o SELECT upper(geocode(k)) FROM t;
-- case no job: --size t=20GiB
set mapreduce.input.fileinputformat.split.maxsize=8388608;
SELECT * FROM t LIMIT 10;
-- case no size
set mapreduce.input.fileinputformat.split.maxsize=8388608;
SELECT k, count(*) FROM t GROUP BY k;
