-- Layouts, settings and query shapes drawn at random, and recorded after the other suites.

-- case draw-01
set mapreduce.input.fileinputformat.split.maxsize=352000;
set tez.grouping.min-size=99000;
set tez.grouping.max-size=198000;
set hive.exec.reducers.bytes.per.reducer=590000;
set mapreduce.input.fileinputformat.split.minsize.per.node=311000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=311000;
SELECT k1000, avg(v) FROM u_wide GROUP BY k1000;

-- case draw-02
set mapreduce.input.fileinputformat.split.maxsize=296000;
set tez.grouping.min-size=197000;
set tez.grouping.max-size=197000;
set hive.exec.reducers.bytes.per.reducer=490000;
set mapreduce.input.fileinputformat.split.minsize.per.node=179000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=179000;
set hive.merge.tezfiles=true;
CREATE TABLE result AS SELECT id, s FROM u_triple WHERE k10 <> 4;

-- case draw-03
set mapreduce.input.fileinputformat.split.maxsize=269000;
set tez.grouping.min-size=43000;
set tez.grouping.max-size=172000;
set hive.exec.reducers.bytes.per.reducer=410000;
set mapreduce.input.fileinputformat.split.minsize.per.node=231000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=231000;
set hive.merge.mapredfiles=true;
CREATE TABLE result STORED AS ORC AS SELECT k1000, count(*) AS n FROM u_crumbs GROUP BY k1000;

-- case draw-04
set mapreduce.input.fileinputformat.split.maxsize=67000;
set tez.grouping.min-size=81000;
set tez.grouping.max-size=162000;
set hive.exec.reducers.bytes.per.reducer=270000;
SELECT d.g5, max(a.v) FROM u_packed a JOIN t_dim d ON a.k1000 = d.id GROUP BY d.g5;

-- case draw-05
set mapreduce.input.fileinputformat.split.maxsize=184000;
set tez.grouping.min-size=30000;
set tez.grouping.max-size=120000;
set hive.exec.reducers.bytes.per.reducer=740000;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=149000;
set hive.tez.container.size=512;
set hive.merge.mapredfiles=true;
CREATE TABLE result AS SELECT a.id, m.note FROM (SELECT * FROM u_regions WHERE region > 'm') a LEFT JOIN t_mid m ON a.id = m.id;

-- case draw-06
set mapreduce.input.fileinputformat.split.maxsize=117000;
set tez.grouping.min-size=194000;
set tez.grouping.max-size=776000;
set hive.exec.reducers.bytes.per.reducer=450000;
SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY k10 ORDER BY v, id) AS r FROM u_columns) x WHERE r = 1;

-- case draw-07
set mapreduce.input.fileinputformat.split.maxsize=291000;
set tez.grouping.min-size=199000;
set tez.grouping.max-size=398000;
set hive.exec.reducers.bytes.per.reducer=800000;
set hive.tez.container.size=512;
set hive.merge.mapredfiles=true;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE result (id bigint) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE result PARTITION (k) SELECT id, k10 % 3 FROM u_wide;

-- case draw-08
set mapreduce.input.fileinputformat.split.maxsize=283000;
set tez.grouping.min-size=68000;
set tez.grouping.max-size=68000;
set hive.exec.reducers.bytes.per.reducer=450000;
set hive.tez.auto.reducer.parallelism=true;
SELECT k10, count(DISTINCT k1000) AS n FROM u_triple GROUP BY k10 ORDER BY n DESC, k10 LIMIT 3;

-- case draw-09
set mapreduce.input.fileinputformat.split.maxsize=90000;
set tez.grouping.min-size=94000;
set tez.grouping.max-size=94000;
set hive.exec.reducers.bytes.per.reducer=620000;
set hive.merge.mapredfiles=true;
CREATE TABLE result AS SELECT id, v FROM u_crumbs DISTRIBUTE BY id;

-- case draw-10
set mapreduce.input.fileinputformat.split.maxsize=161000;
set tez.grouping.min-size=84000;
set tez.grouping.max-size=168000;
set hive.exec.reducers.bytes.per.reducer=520000;
set mapreduce.input.fileinputformat.split.minsize.per.node=100000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=100000;
SELECT sum(id) FROM (SELECT id FROM u_packed UNION ALL SELECT id FROM t_dim) x;

-- case draw-11
set mapreduce.input.fileinputformat.split.maxsize=282000;
set tez.grouping.min-size=88000;
set tez.grouping.max-size=880000;
set hive.exec.reducers.bytes.per.reducer=340000;
SELECT k1000, avg(v) FROM u_columns GROUP BY k1000;

-- case draw-12
set mapreduce.input.fileinputformat.split.maxsize=370000;
set tez.grouping.min-size=139000;
set tez.grouping.max-size=139000;
set hive.exec.reducers.bytes.per.reducer=580000;
set hive.tez.container.size=2048;
set hive.merge.mapredfiles=true;
CREATE TABLE result AS SELECT id, s FROM u_wide WHERE k10 <> 4;

-- case draw-13
set mapreduce.input.fileinputformat.split.maxsize=197000;
set tez.grouping.min-size=54000;
set tez.grouping.max-size=216000;
set hive.exec.reducers.bytes.per.reducer=390000;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=92000;
set hive.merge.tezfiles=true;
CREATE TABLE result STORED AS ORC AS SELECT k1000, count(*) AS n FROM u_triple GROUP BY k1000;

-- case draw-14
set mapreduce.input.fileinputformat.split.maxsize=322000;
set tez.grouping.min-size=129000;
set tez.grouping.max-size=1290000;
set hive.exec.reducers.bytes.per.reducer=520000;
SELECT d.g5, max(a.v) FROM u_crumbs a JOIN t_dim d ON a.k1000 = d.id GROUP BY d.g5;

-- case draw-15
set mapreduce.input.fileinputformat.split.maxsize=159000;
set tez.grouping.min-size=175000;
set tez.grouping.max-size=700000;
set hive.exec.reducers.bytes.per.reducer=380000;
set hive.auto.convert.join=false;
set hive.merge.tezfiles=true;
CREATE TABLE result AS SELECT a.id, m.note FROM u_packed a LEFT JOIN t_mid m ON a.id = m.id;

-- case draw-16
set mapreduce.input.fileinputformat.split.maxsize=138000;
set tez.grouping.min-size=94000;
set tez.grouping.max-size=94000;
set hive.exec.reducers.bytes.per.reducer=870000;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=21000;
SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY k10 ORDER BY v, id) AS r FROM (SELECT * FROM u_regions WHERE region > 'm') r) x WHERE r = 1;

-- case draw-17
set mapreduce.input.fileinputformat.split.maxsize=130000;
set tez.grouping.min-size=103000;
set tez.grouping.max-size=103000;
set hive.exec.reducers.bytes.per.reducer=440000;
set mapreduce.input.fileinputformat.split.minsize.per.node=67000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=67000;
set hive.merge.mapredfiles=true;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE result (id bigint) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE result PARTITION (k) SELECT id, k10 % 3 FROM u_columns;

-- case draw-18
set mapreduce.input.fileinputformat.split.maxsize=327000;
set tez.grouping.min-size=61000;
set tez.grouping.max-size=244000;
set hive.exec.reducers.bytes.per.reducer=460000;
SELECT k10, count(DISTINCT k1000) AS n FROM u_wide GROUP BY k10 ORDER BY n DESC, k10 LIMIT 3;

-- case draw-19
set mapreduce.input.fileinputformat.split.maxsize=67000;
set tez.grouping.min-size=45000;
set tez.grouping.max-size=450000;
set hive.exec.reducers.bytes.per.reducer=250000;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=116000;
set hive.tez.container.size=2048;
set hive.merge.mapfiles=false;
CREATE TABLE result AS SELECT id, v FROM u_triple DISTRIBUTE BY id;

-- case draw-20
set mapreduce.input.fileinputformat.split.maxsize=301000;
set tez.grouping.min-size=109000;
set tez.grouping.max-size=109000;
set hive.exec.reducers.bytes.per.reducer=820000;
SELECT sum(id) FROM (SELECT id FROM u_crumbs UNION ALL SELECT id FROM t_dim) x;

-- case draw-21
set mapreduce.input.fileinputformat.split.maxsize=316000;
set tez.grouping.min-size=181000;
set tez.grouping.max-size=1810000;
set hive.exec.reducers.bytes.per.reducer=430000;
SELECT k1000, avg(v) FROM (SELECT * FROM u_regions WHERE region > 'm') r GROUP BY k1000;

-- case draw-22
set mapreduce.input.fileinputformat.split.maxsize=302000;
set tez.grouping.min-size=84000;
set tez.grouping.max-size=840000;
set hive.exec.reducers.bytes.per.reducer=860000;
set hive.merge.mapredfiles=true;
CREATE TABLE result AS SELECT id, s FROM u_columns WHERE k10 <> 4;

-- case draw-23
set mapreduce.input.fileinputformat.split.maxsize=333000;
set tez.grouping.min-size=46000;
set tez.grouping.max-size=460000;
set hive.exec.reducers.bytes.per.reducer=660000;
set mapreduce.input.fileinputformat.split.minsize.per.node=144000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=144000;
set hive.merge.mapredfiles=true;
CREATE TABLE result STORED AS ORC AS SELECT k1000, count(*) AS n FROM u_wide GROUP BY k1000;

-- case draw-24
set mapreduce.input.fileinputformat.split.maxsize=331000;
set tez.grouping.min-size=94000;
set tez.grouping.max-size=94000;
set hive.exec.reducers.bytes.per.reducer=860000;
set hive.tez.auto.reducer.parallelism=true;
SELECT d.g5, max(a.v) FROM u_triple a JOIN t_dim d ON a.k1000 = d.id GROUP BY d.g5;

-- case draw-25
set mapreduce.input.fileinputformat.split.maxsize=214000;
set tez.grouping.min-size=43000;
set tez.grouping.max-size=43000;
set hive.exec.reducers.bytes.per.reducer=730000;
set hive.auto.convert.join=false;
set hive.merge.mapfiles=false;
CREATE TABLE result AS SELECT a.id, m.note FROM u_crumbs a LEFT JOIN t_mid m ON a.id = m.id;

-- case draw-26
set mapreduce.input.fileinputformat.split.maxsize=243000;
set tez.grouping.min-size=58000;
set tez.grouping.max-size=58000;
set hive.exec.reducers.bytes.per.reducer=750000;
SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY k10 ORDER BY v, id) AS r FROM u_packed) x WHERE r = 1;

-- case draw-27
set mapreduce.input.fileinputformat.split.maxsize=307000;
set tez.grouping.min-size=110000;
set tez.grouping.max-size=220000;
set hive.exec.reducers.bytes.per.reducer=540000;
set mapreduce.input.fileinputformat.split.minsize.per.node=193000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=193000;
set hive.tez.container.size=512;
set hive.merge.mapfiles=false;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.tez.auto.reducer.parallelism=true;
CREATE TABLE result (id bigint) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE result PARTITION (k) SELECT id, k10 % 3 FROM (SELECT * FROM u_regions WHERE region > 'm') r;

-- case draw-28
set mapreduce.input.fileinputformat.split.maxsize=144000;
set tez.grouping.min-size=192000;
set tez.grouping.max-size=192000;
set hive.exec.reducers.bytes.per.reducer=340000;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=139000;
SELECT k10, count(DISTINCT k1000) AS n FROM u_columns GROUP BY k10 ORDER BY n DESC, k10 LIMIT 3;

-- case draw-29
set mapreduce.input.fileinputformat.split.maxsize=187000;
set tez.grouping.min-size=138000;
set tez.grouping.max-size=1380000;
set hive.exec.reducers.bytes.per.reducer=270000;
set hive.tez.container.size=2048;
set hive.merge.mapredfiles=true;
CREATE TABLE result AS SELECT id, v FROM u_wide DISTRIBUTE BY id;

-- case draw-30
set mapreduce.input.fileinputformat.split.maxsize=382000;
set tez.grouping.min-size=108000;
set tez.grouping.max-size=432000;
set hive.exec.reducers.bytes.per.reducer=370000;
set mapreduce.input.fileinputformat.split.minsize.per.node=306000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=306000;
SELECT sum(id) FROM (SELECT id FROM u_triple UNION ALL SELECT id FROM t_dim) x;
