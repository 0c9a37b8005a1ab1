-- case blocks on two hosts: --profile hive-2.3 --catalog catalogs/tuning.yaml
set mapreduce.input.fileinputformat.split.minsize=2147483648;
set mapreduce.input.fileinputformat.split.maxsize=2147483648; -- want warning "Expect 2 mappers" option "per.node=2147483648; .*per.rack=2147483648; → 1 mapper"
INSERT OVERWRITE TABLE o SELECT * FROM two_hosts;
-- fixed
set mapreduce.input.fileinputformat.split.minsize=2147483648;
set mapreduce.input.fileinputformat.split.minsize.per.node=2147483648;
set mapreduce.input.fileinputformat.split.minsize.per.rack=2147483648;
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
INSERT OVERWRITE TABLE o SELECT * FROM two_hosts;
-- case hosts unknown: --size t=1.5GiB
set mapreduce.input.fileinputformat.split.maxsize=2147483648; -- want warning "up to 12 mappers" option "→ 1 mapper"
INSERT OVERWRITE TABLE o SELECT * FROM t;
-- case size unknown
set mapreduce.input.fileinputformat.split.maxsize=2147483648; -- want warning "each node" option "per.rack"
INSERT OVERWRITE TABLE o SELECT * FROM t;
-- case the plain format: --catalog catalogs/tuning.yaml
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=2147483648; -- want warning "never puts two files" option "CombineHiveInputFormat.* → 1 mapper"
INSERT OVERWRITE TABLE o SELECT * FROM one_host;
-- case Tez: --engine tez --catalog catalogs/tuning.yaml
set mapreduce.input.fileinputformat.split.minsize=2147483648; -- want warning "Tez regroups" option "tez.grouping.min-size=2147483648.* → 1 mapper"
INSERT OVERWRITE TABLE o SELECT * FROM one_host;
-- case one host: --catalog catalogs/tuning.yaml
set mapreduce.input.fileinputformat.split.minsize=2147483648;
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
INSERT OVERWRITE TABLE o SELECT * FROM one_host;
-- case one block: --size t=100MiB
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
INSERT OVERWRITE TABLE o SELECT * FROM t;
-- case too large for one: --size t=30GiB
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
INSERT OVERWRITE TABLE o SELECT * FROM t;
-- case ordinary large splits
set mapreduce.input.fileinputformat.split.maxsize=1000000000;
INSERT OVERWRITE TABLE o SELECT * FROM t;
