-- Written from options-before.hql by `go test ./advisor/accuracy -run OptionsAfter -rewrite-options`.

-- case many-map-files-1 mr 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.input.fileinputformat.split.maxsize=300000;
set hive.merge.mapfiles=false;
set mapreduce.input.fileinputformat.split.minsize=256000000;
set mapreduce.input.fileinputformat.split.maxsize=256000000;
set mapreduce.input.fileinputformat.split.minsize.per.node=256000000;
set mapreduce.input.fileinputformat.split.minsize.per.rack=256000000;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_counted;
reset mapreduce.input.fileinputformat.split.minsize;
set mapreduce.input.fileinputformat.split.maxsize=300000;
reset mapreduce.input.fileinputformat.split.minsize.per.node;
reset mapreduce.input.fileinputformat.split.minsize.per.rack;
SELECT * FROM o;

-- case many-group-files-1 tez 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set tez.grouping.min-size=130000;
set tez.grouping.max-size=140000;
set tez.grouping.min-size=256000000;
set tez.grouping.max-size=256000000;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_counted;
set tez.grouping.min-size=130000;
set tez.grouping.max-size=140000;
SELECT * FROM o;

-- case many-reduce-files-1 mr 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=4;
set mapreduce.job.reduces=-1;
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_one GROUP BY k1000;
set mapreduce.job.reduces=4;
SELECT * FROM o;

-- case many-reducer-files-1 tez 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=4;
set hive.merge.tezfiles=true;
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_one GROUP BY k1000;
reset hive.merge.tezfiles;
SELECT * FROM o;

-- case fixed-reducers-1 mr 3.1
set mapreduce.job.reduces=-1;
SELECT k10, count(*) FROM t_counted GROUP BY k10;

-- case fixed-reducers-1 tez 3.1
set mapreduce.job.reduces=-1;
SELECT k10, count(*) FROM t_counted GROUP BY k10;

-- case capped-reducers-1 mr 3.1
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.exec.reducers.max=4;
SELECT id, s FROM t_counted DISTRIBUTE BY id;

-- case capped-reducers-1 tez 3.1
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.exec.reducers.max=4;
SELECT id, s FROM t_counted DISTRIBUTE BY id;

-- case past-partition-limits-1 mr 3.1
set hive.stats.autogather=false;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.exec.max.dynamic.partitions=2;
set hive.exec.max.dynamic.partitions=200;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 3) AS k FROM t_one DISTRIBUTE BY k;
set hive.exec.max.dynamic.partitions=2;
SELECT * FROM p;

-- case past-partition-limits-1 tez 3.1
set hive.stats.autogather=false;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.exec.max.dynamic.partitions=2;
set hive.exec.max.dynamic.partitions=200;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 3) AS k FROM t_one DISTRIBUTE BY k;
set hive.exec.max.dynamic.partitions=2;
SELECT * FROM p;

-- case map-join-off-1 mr 3.1
set hive.auto.convert.join=true;
SELECT a.id, a.s, d.name FROM t_spread a JOIN t_dim d ON a.k1000 = d.id;

-- case map-join-off-1 tez 3.1
set hive.auto.convert.join=true;
SELECT a.id, a.s, d.name FROM t_spread a JOIN t_dim d ON a.k1000 = d.id;

-- case over-map-join-limit-1 mr 3.1
set hive.auto.convert.join.noconditionaltask.size=1048576;
set hive.mapjoin.smalltable.filesize=1000;
SELECT a.id, a.s, d.name FROM t_spread a JOIN t_dim d ON a.k1000 = d.id;

-- case over-map-join-limit-1 tez 3.1
set hive.auto.convert.join.noconditionaltask.size=1048576;
set hive.mapjoin.smalltable.filesize=1000;
SELECT a.id, a.s, d.name FROM t_spread a JOIN t_dim d ON a.k1000 = d.id;

-- case needless-distinct-1 mr 3.1
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case needless-distinct-1 tez 3.1
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case needless-distinct-1 mr 4.0
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case needless-distinct-1 tez 4.0
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case needless-union-1 mr 3.1
SELECT DISTINCT 'x', k10 FROM t_one UNION ALL SELECT 'y', g5 FROM t_dim GROUP BY g5;

-- case needless-union-1 tez 3.1
SELECT DISTINCT 'x', k10 FROM t_one UNION ALL SELECT 'y', g5 FROM t_dim GROUP BY g5;

-- case repeated-cte-1 mr 3.1
set hive.optimize.shared.work=false;
set hive.optimize.cte.materialize.threshold=3;
WITH c AS (SELECT k10, count(*) n FROM t_one GROUP BY k10)
SELECT k10, n FROM c UNION ALL SELECT k10, n + 1 FROM c UNION ALL SELECT k10, n + 2 FROM c;

-- case repeated-cte-1 tez 3.1
set hive.optimize.shared.work=false;
set hive.optimize.cte.materialize.threshold=3;
WITH c AS (SELECT k10, count(*) n FROM t_one GROUP BY k10)
SELECT k10, n FROM c UNION ALL SELECT k10, n + 1 FROM c UNION ALL SELECT k10, n + 2 FROM c;

-- case union-folders-1 tez 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
INSERT OVERWRITE TABLE o SELECT id, s FROM t_one UNION ALL SELECT id, name FROM t_dim DISTRIBUTE BY hash(id, s);
SELECT * FROM o;

-- case random-distribution-1 mr 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=2;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_one DISTRIBUTE BY hash(id, s);
SELECT * FROM o;

-- case random-distribution-1 tez 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=2;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_one DISTRIBUTE BY hash(id, s);
SELECT * FROM o;

-- case random-partial-groups-1 mr 3.1
set hive.groupby.skewindata=false;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case random-partial-groups-1 tez 3.1
set hive.groupby.skewindata=false;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case two-skewed-distincts-1 mr 3.1
set hive.groupby.skewindata=false;
SELECT count(DISTINCT k10), count(DISTINCT k1000) FROM t_one;

-- case two-skewed-distincts-1 tez 3.1
set hive.groupby.skewindata=false;
SELECT count(DISTINCT k10), count(DISTINCT k1000) FROM t_one;

-- case ignored-merge-1 tez 3.1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set tez.grouping.min-size=130000;
set tez.grouping.max-size=140000;
set hive.merge.tezfiles=true;
set hive.merge.mapfiles=true;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread;
SELECT * FROM o;

-- case seven-gzip-files-1 mr 3.1
set mapreduce.input.fileinputformat.split.minsize=30000;
set mapreduce.input.fileinputformat.split.maxsize=30000;
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case seven-gzip-files-1 tez 3.1
set tez.grouping.split-count=20;
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case idle-settings-1 mr 3.1
set hive.exec.reducers.max=6;
set mapreduce.job.reduces=2;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case idle-settings-1 tez 3.1
set hive.exec.reducers.max=6;
set mapreduce.job.reduces=2;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case quote-in-comment-1 mr 3.1
SELECT k10, count(*)
-- each key's rows
FROM t_one GROUP BY k10;

-- case quote-in-comment-1 tez 3.1
SELECT k10, count(*)
-- each key's rows
FROM t_one GROUP BY k10;

-- case rejected-values-1 mr 3.1
set hive.exec.reducers.bytes.per.reducer=268435456;
set hive.exec.reducers.max=1;
set mapreduce.job.reduces=2;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case rejected-values-1 tez 3.1
set hive.exec.reducers.bytes.per.reducer=268435456;
set hive.exec.reducers.max=1;
set mapreduce.job.reduces=2;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case memory-1 mr 3.1
set hive.execution.engine=mr;
set mapreduce.job.queuename=default;
set mapreduce.map.memory.mb=256;
set mapreduce.map.java.opts=-Xmx204m;
set mapreduce.reduce.memory.mb=512;
set mapreduce.reduce.java.opts=-Xmx300m;
set mapreduce.task.io.sort.mb=120;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case tez-heap-1 tez 3.1
set hive.tez.container.size=1024;
set hive.tez.java.opts=-Xmx819m;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case tez-heap-2 tez 3.1
set hive.tez.container.size=2048;
set hive.tez.java.opts=-Xmx1536m;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case tez-sort-buffer-1 tez 3.1
set hive.tez.container.size=256;
set tez.runtime.io.sort.mb=102;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case light-reducers-1 tez 4.0
set hive.exec.reducers.bytes.per.reducer=256000000;
SELECT id, s FROM t_counted DISTRIBUTE BY id;

-- case flat-union-1 tez 4.0
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set hive.tez.union.flatten.subdirectories=true;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_one UNION ALL SELECT id, name FROM t_dim;
reset hive.tez.union.flatten.subdirectories;
SELECT * FROM o;

-- case map-join-past-heap-1 mr 4.0
set mapreduce.map.java.opts=-Xmx1m;
set hive.auto.convert.join.noconditionaltask.size=349525;
SELECT count(*) FROM t_local a JOIN t_counted b ON a.id = b.id;

-- case map-join-past-heap-1 tez 4.0
set mapreduce.map.java.opts=-Xmx1m;
set hive.auto.convert.join.noconditionaltask.size=349525;
SELECT count(*) FROM t_local a JOIN t_counted b ON a.id = b.id;

-- case ignored-heap-1 tez 4.0
set hive.tez.container.size=1536;
set hive.tez.java.opts=-Xmx1g;
SELECT k10, count(*) FROM t_one GROUP BY k10;
