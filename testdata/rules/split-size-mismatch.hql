-- case a node floor alone, reported once: --profile hive-2.3
set mapreduce.input.fileinputformat.split.minsize.per.node=100000000; -- want error "per.node=100000000 .test.hql:1. is above split.minsize.per.rack=1 .Hive 2.3 default"
SELECT k, count(*) FROM t GROUP BY k;
SELECT k, count(*) FROM t GROUP BY k;
-- fixed
set mapreduce.input.fileinputformat.split.minsize.per.rack=100000000;
set mapreduce.input.fileinputformat.split.minsize.per.node=100000000;
SELECT k, count(*) FROM t GROUP BY k;
SELECT k, count(*) FROM t GROUP BY k;
-- case floors above maxsize, under old names: --profile hive-3.1
set mapred.min.split.size.per.node=100000000;
set mapred.min.split.size.per.rack=100000000;
set mapred.max.split.size=90000000; -- want error "is above split.maxsize=90000000" option "maxsize=100000000" option "per.node=90000000"
SELECT k, count(*) FROM t GROUP BY k;
-- case minsize stands in for floors of 0: --profile hive-3.1
set mapreduce.input.fileinputformat.split.minsize.per.node=0;
set mapreduce.input.fileinputformat.split.minsize.per.rack=0;
set mapreduce.input.fileinputformat.split.minsize=900000000; -- want error "split.minsize=900000000 .* is above split.maxsize" option "maxsize=900000000"
SELECT k, count(*) FROM t GROUP BY k;
-- case the engine is only assumed
set mapreduce.input.fileinputformat.split.minsize.per.node=100000000; -- want warning "holds on MapReduce"
SELECT k, count(*) FROM t GROUP BY k;
-- case max-size alone on Tez: --profile hive-4.1
set tez.grouping.max-size=16000000; -- want error "min-size=52428800" option "^safe: set tez.grouping.min-size=16000000;"
SELECT k, count(*) FROM t GROUP BY k;
-- case a large minsize alone
set mapreduce.input.fileinputformat.split.minsize=512000000; -- want warning "ignores split.minsize.*256 MB"
SELECT k, count(*) FROM t GROUP BY k;
-- fixed
set mapreduce.input.fileinputformat.split.maxsize=512000000;
set mapreduce.input.fileinputformat.split.minsize=512000000;
SELECT k, count(*) FROM t GROUP BY k;
-- case a small minsize alone: --size t=200000
set mapreduce.input.fileinputformat.split.minsize=50000; -- want warning "ignores split.minsize" option "maxsize=50000; → 4 mappers" option "per.rack=50000"
SELECT k, count(*) FROM t GROUP BY k;
-- case minsize above maxsize
set mapreduce.input.fileinputformat.split.maxsize=90000000;
set mapreduce.input.fileinputformat.split.minsize=100000000; -- want warning "90 MB .test.hql:1"
SELECT k, count(*) FROM t GROUP BY k;
-- case the plain format needs maps: --profile hive-2.3 --size t=200000,files=1
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=50000;
set mapreduce.input.fileinputformat.split.maxsize=50000; -- want warning "expect 2 mappers" option "mapreduce.job.maps=4; → 4 mappers" option "CombineHiveInputFormat; → 4 mappers"
SELECT k, count(*) FROM t GROUP BY k;
-- case Tez regroups: --engine tez
set mapreduce.input.fileinputformat.split.maxsize=128000000; -- want warning "Tez regroups" option "tez.grouping.min-size=128000000; set tez.grouping.max-size=128000000"
SELECT k, count(*) FROM t GROUP BY k;
-- case the plain format with all it needs: --size t=200000,files=1
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=50000;
set mapreduce.input.fileinputformat.split.maxsize=50000;
set mapreduce.job.maps=4;
SELECT k, count(*) FROM t GROUP BY k;
-- case maxsize alone: --catalog catalogs/tuning.yaml
set mapreduce.input.fileinputformat.split.maxsize=209715200;
SELECT k, count(*) FROM three_files GROUP BY k;
-- case minsize below maxsize
set mapreduce.input.fileinputformat.split.minsize=64000000;
set mapreduce.input.fileinputformat.split.maxsize=1000000000;
SELECT k, count(*) FROM t GROUP BY k;
-- case a conflict that is gone in time
set mapreduce.input.fileinputformat.split.minsize.per.node=100000000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=100000000;
SELECT k, count(*) FROM t GROUP BY k;
-- case no job, or an unknown value
set mapreduce.input.fileinputformat.split.minsize.per.node=100000000;
SELECT * FROM t LIMIT 1;
set mapreduce.input.fileinputformat.split.minsize.per.rack=${floor};
SELECT k, count(*) FROM t GROUP BY k;
-- case Tez does not combine: --engine tez
set mapreduce.input.fileinputformat.split.minsize.per.node=100000000;
SELECT k, count(*) FROM t GROUP BY k;
-- case a small input gets the matched pair first: --profile hive-2.3 --size t=200000
set mapreduce.input.fileinputformat.split.minsize=50000; -- want warning "ignores split.minsize"
SELECT count(*) FROM t;
-- fixed
set mapreduce.input.fileinputformat.split.maxsize=50000;
set mapreduce.input.fileinputformat.split.minsize=50000;
SELECT count(*) FROM t;
-- case an added bound ends with the set that it serves: --profile hive-2.3
set mapreduce.input.fileinputformat.split.minsize=512000000; -- want warning "ignores split.minsize"
SELECT count(*) FROM t;
SELECT count(*) FROM u;
set mapreduce.input.fileinputformat.split.minsize=1;
SELECT count(*) FROM v;
-- fixed
set mapreduce.input.fileinputformat.split.maxsize=512000000;
set mapreduce.input.fileinputformat.split.minsize=512000000;
SELECT count(*) FROM t;
SELECT count(*) FROM u;
reset mapreduce.input.fileinputformat.split.maxsize;
set mapreduce.input.fileinputformat.split.minsize=1;
SELECT count(*) FROM v;
-- case the recipe for one mapper on Tez: --engine tez --size t=1.5GiB,files=12
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
SELECT count(*) FROM t;
