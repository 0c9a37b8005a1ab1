-- case merging off: --profile hive-2.3 --size t=512MiB
set hive.merge.mapfiles=false;
set mapreduce.input.fileinputformat.split.maxsize=4194304;
INSERT OVERWRITE TABLE o SELECT a, b FROM t; -- want warning "128 files .* hive.merge.mapfiles is off" option "^safe: set hive.merge.mapfiles=true" option "^safe: .*maxsize=256000000; →" option "^safe: .*per.rack=2147483648; → 1 mapper" option "^safe: DISTRIBUTE BY hash.a, b. → 3 reducers" option "^unsafe: LIMIT 99999999 → 1 reducer, 1 file"
-- fixed
set hive.merge.mapfiles=true;
set mapreduce.input.fileinputformat.split.maxsize=4194304;
INSERT OVERWRITE TABLE o SELECT a, b FROM t;
-- case Tez does not merge: --engine tez --size t=1GiB,files=200
set tez.grouping.split-count=200;
INSERT OVERWRITE TABLE o SELECT * FROM t; -- want warning "hive.merge.tezfiles is off" option "hive.merge.tezfiles=true" option "tez.grouping.min-size=256000000" option "DISTRIBUTE BY hash.\*."
-- case MapReduce merges by default: --size t=512MiB
set mapreduce.input.fileinputformat.split.maxsize=4194304;
INSERT OVERWRITE TABLE o SELECT * FROM t;
-- case one file: --engine tez --size t=1MiB
INSERT OVERWRITE TABLE o SELECT * FROM t;
-- case large files: --engine tez --size t=100GiB
INSERT OVERWRITE TABLE o SELECT * FROM t;
-- case no size: --engine tez
INSERT OVERWRITE TABLE o SELECT * FROM t;
