-- Written by `go test ./advisor/accuracy -run AdviceSuite -rewrite-advice`: hadvise's own edits,
-- from tune and from the rules' safe options, and each statement as it was before.

-- case before-1 mr 2.3
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case 1-4-mappers mr 2.3
set mapreduce.input.fileinputformat.split.minsize=50000;
set mapreduce.input.fileinputformat.split.maxsize=50000;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case before-2 mr 2.3
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 2-1-mappers mr 2.3
set mapreduce.input.fileinputformat.split.minsize=1000000;
set mapreduce.input.fileinputformat.split.maxsize=1000000;
set mapreduce.input.fileinputformat.split.minsize.per.node=1000000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=1000000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 3-3-mappers mr 2.3
set mapreduce.input.fileinputformat.split.minsize=210000;
set mapreduce.input.fileinputformat.split.maxsize=210000;
set mapreduce.input.fileinputformat.split.minsize.per.node=210000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=210000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 4-5-mappers mr 2.3
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=40000;
set mapreduce.input.fileinputformat.split.maxsize=40000;
set mapreduce.job.maps=5;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case before-5 mr 2.3
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread;
SELECT * FROM o;

-- case 5-2-files mr 2.3
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.input.fileinputformat.split.minsize=320000;
set mapreduce.input.fileinputformat.split.maxsize=320000;
set mapreduce.input.fileinputformat.split.minsize.per.node=320000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=320000;
set hive.merge.mapfiles=false;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread;
reset mapreduce.input.fileinputformat.split.minsize;
reset mapreduce.input.fileinputformat.split.maxsize;
reset mapreduce.input.fileinputformat.split.minsize.per.node;
reset mapreduce.input.fileinputformat.split.minsize.per.rack;
reset hive.merge.mapfiles;
SELECT * FROM o;

-- case 6-3-mappers tez 2.3
set tez.grouping.min-size=66000;
set tez.grouping.max-size=66000;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case before-7 mr 2.3
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_spread GROUP BY k1000;
SELECT * FROM o;

-- case 7-3-reducers tez 2.3
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=3;
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_spread GROUP BY k1000;
reset mapreduce.job.reduces;
SELECT * FROM o;

-- case before-8 mr 2.3
set hive.stats.autogather=false;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) FROM t_spread;
SELECT * FROM p;

-- case 8-4-files tez 2.3
set hive.stats.autogather=false;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) AS k FROM t_spread DISTRIBUTE BY k;
SELECT * FROM p;

-- case before-9 mr 2.3
SELECT k10, count(*) FROM t_local GROUP BY k10;

-- case 9-6-mappers mr 3.1
set mapreduce.input.fileinputformat.split.minsize=260000;
set mapreduce.input.fileinputformat.split.maxsize=260000;
SELECT k10, count(*) FROM t_local GROUP BY k10;

-- case before-10 mr 2.3
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case 10-2-mappers mr 3.1
set mapreduce.input.fileinputformat.split.minsize=300000;
set mapreduce.input.fileinputformat.split.maxsize=300000;
set mapreduce.input.fileinputformat.split.minsize.per.node=300000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=300000;
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case 11-1-mappers mr 3.1
set hive.input.format=org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=1000000;
set mapreduce.input.fileinputformat.split.maxsize=1000000;
set mapreduce.input.fileinputformat.split.minsize.per.node=1000000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=1000000;
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case 12-3-reducers mr 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=3;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread DISTRIBUTE BY hash(id, s);
reset mapreduce.job.reduces;
SELECT * FROM o;

-- case 13-8-files mr 3.1
set hive.stats.autogather=false;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set mapreduce.job.reduces=2;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) AS k FROM t_spread DISTRIBUTE BY k, pmod(hash(id, s), 2);
reset mapreduce.job.reduces;
SELECT * FROM p;

-- case 14-6-mappers tez 3.1
set tez.grouping.min-size=140000;
set tez.grouping.max-size=140000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 15-1-mappers tez 3.1
set hive.tez.input.format=org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=1000000;
set mapreduce.input.fileinputformat.split.maxsize=1000000;
set mapreduce.input.fileinputformat.split.minsize.per.node=1000000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=1000000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 16-4-files tez 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=4;
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_spread GROUP BY k1000;
reset mapreduce.job.reduces;
SELECT * FROM o;

-- case 17-8-files tez 3.1
set hive.stats.autogather=false;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set mapreduce.job.reduces=32;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) AS k FROM t_spread DISTRIBUTE BY k, pmod(hash(id, s), 2);
reset mapreduce.job.reduces;
SELECT * FROM p;

-- case 18-3-mappers mr 4.0
set mapreduce.input.fileinputformat.split.minsize=66000;
set mapreduce.input.fileinputformat.split.maxsize=66000;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case 19-2-files mr 4.0
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=2;
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_spread GROUP BY k1000;
reset mapreduce.job.reduces;
SELECT * FROM o;

-- case 20-4-mappers tez 4.0
set tez.grouping.min-size=390000;
set tez.grouping.max-size=390000;
SELECT k10, count(*) FROM t_local GROUP BY k10;

-- case 21-7-mappers tez 4.0
set tez.grouping.split-count=7;
set mapreduce.input.fileinputformat.split.minsize=30000;
set tez.grouping.split-waves=7;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case 22-7-mappers tez 4.0
set tez.grouping.split-count=7;
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case 23-5-files tez 4.0
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set tez.grouping.min-size=170000;
set tez.grouping.max-size=170000;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread;
SELECT * FROM o;

-- case 24-2-reducers tez 4.0
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=2;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread DISTRIBUTE BY hash(id, s);
reset mapreduce.job.reduces;
SELECT * FROM o;

-- case 25-split-size-mismatch mr 2.3
set mapreduce.input.fileinputformat.split.minsize.per.rack=200000;
set mapreduce.input.fileinputformat.split.minsize.per.node=200000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 26-split-size-mismatch mr 2.3
set mapreduce.input.fileinputformat.split.maxsize=50000;
set mapreduce.input.fileinputformat.split.minsize=50000;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case 27-split-size-mismatch mr 2.3
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=50000;
set mapreduce.job.maps=4;
set mapreduce.input.fileinputformat.split.maxsize=50000;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case 28-split-size-mismatch tez 2.3
set tez.grouping.min-size=300000;
set tez.grouping.max-size=300000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 29-split-size-mismatch tez 2.3
set mapreduce.input.fileinputformat.split.maxsize=50000;
set tez.grouping.min-size=50000;
set tez.grouping.max-size=50000;
set mapreduce.input.fileinputformat.split.minsize=50000;
set tez.grouping.split-waves=4;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case 30-map-only-small-files mr 2.3
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.input.fileinputformat.split.maxsize=50000;
set hive.merge.mapfiles=false;
set hive.merge.mapfiles=true;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread;
set hive.merge.mapfiles=false;
SELECT * FROM o;

-- case 31-map-only-small-files mr 2.3
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.input.fileinputformat.split.maxsize=50000;
set hive.merge.mapfiles=false;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread DISTRIBUTE BY hash(id, s);
SELECT * FROM o;

-- case 32-dynamic-partition-fanout mr 2.3
set hive.stats.autogather=false;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set hive.optimize.sort.dynamic.partition=true;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) FROM t_spread;
reset hive.optimize.sort.dynamic.partition;
SELECT * FROM p;

-- case before-33 mr 2.3
SELECT count(DISTINCT if(k10 = 0, NULL, k1000)) FROM t_spread;

-- case 33-single-reducer tez 2.3
SELECT count(distinct_value) FROM (SELECT DISTINCT if(k10 = 0, NULL, k1000) AS distinct_value FROM t_spread) distinct_values;

-- case 34-too-many-mappers mr 3.1
set mapreduce.input.fileinputformat.split.maxsize=256000000;
set hive.merge.mapfiles=false;
set mapreduce.input.fileinputformat.split.minsize=256000000;
SELECT k10, count(*) FROM t_local GROUP BY k10;

-- case 35-too-many-mappers tez 3.1
set tez.grouping.min-size=256000000;
set tez.grouping.max-size=256000000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 36-uncombined-small-files mr 3.1
set hive.input.format=org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case 37-single-mapper-incomplete mr 3.1
set mapreduce.input.fileinputformat.split.minsize=2147483648;
set mapreduce.input.fileinputformat.split.minsize.per.node=2147483648;
set mapreduce.input.fileinputformat.split.minsize.per.rack=2147483648;
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 38-reduce-small-files mr 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=8;
set hive.merge.mapredfiles=true;
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_spread GROUP BY k1000;
reset hive.merge.mapredfiles;
SELECT * FROM o;

-- case 39-dynamic-partition-fanout mr 3.1
set hive.stats.autogather=false;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) AS k FROM t_spread DISTRIBUTE BY k;
SELECT * FROM p;

-- case 40-dynamic-partition-fanout tez 3.1
set hive.stats.autogather=false;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set tez.grouping.min-size=50000;
set tez.grouping.max-size=60000;
set hive.optimize.sort.dynamic.partition=true;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) FROM t_spread;
reset hive.optimize.sort.dynamic.partition;
SELECT * FROM p;

-- case 41-single-reducer mr 3.1
SELECT count(distinct_value) FROM (SELECT DISTINCT if(k10 = 0, NULL, k1000) AS distinct_value FROM t_spread) distinct_values;

-- case 42-single-mapper-incomplete tez 4.0
set mapreduce.input.fileinputformat.split.maxsize=2147483648;
set hive.tez.input.format=org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
set mapreduce.input.fileinputformat.split.minsize=2147483648;
set mapreduce.input.fileinputformat.split.minsize.per.node=2147483648;
set mapreduce.input.fileinputformat.split.minsize.per.rack=2147483648;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 43-map-only-small-files tez 4.0
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set tez.grouping.min-size=50000;
set tez.grouping.max-size=60000;
set hive.merge.tezfiles=true;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread;
reset hive.merge.tezfiles;
SELECT * FROM o;

-- case 44-map-only-small-files tez 4.0
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set tez.grouping.min-size=50000;
set tez.grouping.max-size=60000;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread DISTRIBUTE BY hash(id, s);
SELECT * FROM o;

-- case 45-reduce-small-files tez 4.0
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=8;
set mapreduce.job.reduces=-1;
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_spread GROUP BY k1000;
set mapreduce.job.reduces=8;
SELECT * FROM o;

-- case 46-reducer-count mr 4.0
set hive.exec.reducers.bytes.per.reducer=256000000;
SELECT k10, count(*) FROM t_spread GROUP BY k10;

-- case 47-dynamic-partition-fanout tez 4.0
set hive.stats.autogather=false;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set tez.grouping.min-size=50000;
set tez.grouping.max-size=60000;
set hive.optimize.sort.dynamic.partition.threshold=-1;
set hive.optimize.sort.dynamic.partition.threshold=1;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) FROM t_spread;
set hive.optimize.sort.dynamic.partition.threshold=-1;
SELECT * FROM p;

-- case 48-dynamic-partition-fanout tez 4.0
set hive.stats.autogather=false;
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set tez.grouping.min-size=50000;
set tez.grouping.max-size=60000;
set hive.optimize.sort.dynamic.partition.threshold=-1;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 4) AS k FROM t_spread DISTRIBUTE BY k;
SELECT * FROM p;
