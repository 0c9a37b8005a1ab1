-- case huge splits: --profile hive-3.1 --size t=400GiB
set mapreduce.input.fileinputformat.split.maxsize=21474836480; -- want warning "Only 20 mappers .* 20 GiB each" option "^safe: .*maxsize=256000000; → about 1,600 mappers"
SELECT k, count(*) FROM t GROUP BY k;
-- case few groups on Tez: --engine tez --size t=400GiB
set tez.grouping.split-count=10; -- want warning "Only 10 mappers" option "split-count=0"
SELECT k, count(*) FROM t GROUP BY k;
-- case the defaults: --size t=400GiB
SELECT k, count(*) FROM t GROUP BY k;
-- case one file on purpose: --size t=3GiB
set mapreduce.input.fileinputformat.split.maxsize=4294967296;
INSERT OVERWRITE TABLE o SELECT * FROM t;
-- case a file that cannot be cut: --catalog catalogs/tuning.yaml
SELECT k, count(*) FROM one_gzip GROUP BY k;
