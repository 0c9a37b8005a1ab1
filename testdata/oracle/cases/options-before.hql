-- Scripts as a user might write them. advisor/accuracy applies hadvise's edits to them, which gives
-- options-after.hql. Each of these lines asks for one edited script:
--   take RULE: TEXT     the rule's first safe option with TEXT in its title
--   and RULE: TEXT      one more, applied together with the one above
--   tune N QUANTITY     the first answer of tune; ": out of reach" expects it to give up
-- "with NAME=VALUE" moves a threshold of the rule, since the tables are small.

-- case many-map-files mr 3.1
-- with files=2
-- take map-only-small-files: maxsize=256000000;
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.input.fileinputformat.split.maxsize=300000;
set hive.merge.mapfiles=false;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_counted;
SELECT * FROM o;

-- case many-group-files tez 3.1
-- with files=4
-- take map-only-small-files: max-size=256000000
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set tez.grouping.min-size=130000;
set tez.grouping.max-size=140000;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_counted;
SELECT * FROM o;

-- case many-reduce-files mr 3.1
-- with files=2
-- take reduce-small-files: reduces=-1
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=4;
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_one GROUP BY k1000;
SELECT * FROM o;

-- case many-reducer-files tez 3.1
-- with files=2
-- take reduce-small-files: merge
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=4;
INSERT OVERWRITE TABLE o SELECT k1000, max(s) FROM t_one GROUP BY k1000;
SELECT * FROM o;

-- case fixed-reducers 3.1
-- take reducer-count: reduces=-1
set mapreduce.job.reduces=10;
SELECT k10, count(*) FROM t_counted GROUP BY k10;

-- case capped-reducers 3.1
-- with most-bytes-per-reducer=500000
-- take reducer-count: reducers.max
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.exec.reducers.max=1;
SELECT id, s FROM t_counted DISTRIBUTE BY id;

-- case past-partition-limits 3.1
-- take dynamic-partition-fanout: max.dynamic.partitions
set hive.stats.autogather=false;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.exec.max.dynamic.partitions=2;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 3) AS k FROM t_one DISTRIBUTE BY k;
SELECT * FROM p;

-- case map-join-off 3.1
-- with large=100000
-- take map-join-size: auto.convert.join=true
set hive.auto.convert.join=false;
SELECT a.id, a.s, d.name FROM t_spread a JOIN t_dim d ON a.k1000 = d.id;

-- case over-map-join-limit 3.1
-- with large=100000
-- take map-join-size: noconditionaltask.size
set hive.auto.convert.join.noconditionaltask.size=1000;
set hive.mapjoin.smalltable.filesize=1000;
SELECT a.id, a.s, d.name FROM t_spread a JOIN t_dim d ON a.k1000 = d.id;

-- case needless-distinct 3.1 4.0
-- take redundant-distinct: remove DISTINCT
SELECT DISTINCT k10, count(*) FROM t_one GROUP BY k10;

-- case needless-union 3.1
-- take redundant-distinct: UNION ALL
SELECT DISTINCT 'x', k10 FROM t_one UNION SELECT 'y', g5 FROM t_dim GROUP BY g5;

-- case repeated-cte 3.1
-- with min-size=1000
-- take repeated-scan: materialize
set hive.optimize.shared.work=false;
WITH c AS (SELECT k10, count(*) n FROM t_one GROUP BY k10)
SELECT k10, n FROM c UNION ALL SELECT k10, n + 1 FROM c UNION ALL SELECT k10, n + 2 FROM c;

-- case union-folders tez 3.1
-- take union-subdirectories: DISTRIBUTE BY
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
INSERT OVERWRITE TABLE o SELECT id, s FROM t_one UNION ALL SELECT id, name FROM t_dim;
SELECT * FROM o;

-- case random-distribution 3.1
-- take nondeterministic-shuffle: hash
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set mapreduce.job.reduces=2;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_one DISTRIBUTE BY rand();
SELECT * FROM o;

-- case random-partial-groups 3.1
-- take nondeterministic-shuffle: skewindata=false
set hive.groupby.skewindata=true;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case two-skewed-distincts 3.1
-- take skewindata-multi-distinct: skewindata=false
set hive.groupby.skewindata=true;
SELECT count(DISTINCT k10), count(DISTINCT k1000) FROM t_one;

-- case ignored-merge tez 3.1
-- take ineffective-setting: tezfiles
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
set tez.grouping.min-size=130000;
set tez.grouping.max-size=140000;
set hive.merge.mapfiles=true;
INSERT OVERWRITE TABLE o SELECT id, s FROM t_spread;
SELECT * FROM o;

-- case one-gzip-file 3.1
-- tune 4 mappers: out of reach
SELECT k10, count(*) FROM t_gzip GROUP BY k10;

-- case seven-gzip-files 3.1
-- tune 20 mappers: out of reach
SELECT k10, count(*) FROM t_seven GROUP BY k10;

-- case global-order 3.1
-- tune 3 reducers: out of reach
SELECT id, s FROM t_one ORDER BY id LIMIT 10;

-- case fewer-files-than-partitions 3.1
-- tune 2 files: out of reach
set hive.stats.autogather=false;
CREATE TABLE p (id bigint, s string) PARTITIONED BY (k int);
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE p PARTITION (k) SELECT id, s, pmod(k10, 3) AS k FROM t_one DISTRIBUTE BY k;
SELECT * FROM p;

-- case two-distincts mr 3.1
SELECT count(DISTINCT k10), count(DISTINCT k1000) FROM t_one;

-- case idle-settings 3.1
-- take deprecated-setting: mapreduce.job.reduces
-- and deprecated-setting: delete
-- and overridden-setting: delete
-- and ineffective-setting: delete
set hive.enforce.bucketing=true;
set hive.exec.reducers.max=5;
set hive.exec.reducers.max=6;
set mapreduce.job.maps=4;
set mapred.reduce.tasks=2;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case quote-in-comment 3.1
-- take comment-splits-statement: column 1
SELECT k10, count(*) -- each key's rows
FROM t_one GROUP BY k10;

-- case rejected-values 3.1
-- take invalid-setting-value: bytes.per.reducer
-- and invalid-setting-value: semicolon
set hive.exec.reducers.bytes.per.reducer=256MB;
set hive.exec.reducers.max=1
set mapreduce.job.reduces=2;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case memory mr 3.1
-- take memory-mismatch: map.java.opts
-- and memory-mismatch: reduce.memory.mb
-- and memory-mismatch: io.sort.mb
-- and ineffective-setting: queuename
set hive.execution.engine=mr;
set tez.queue.name=default;
set mapreduce.map.memory.mb=256;
set mapreduce.map.java.opts=-Xmx300m;
set mapreduce.reduce.memory.mb=256;
set mapreduce.reduce.java.opts=-Xmx300m;
set mapreduce.task.io.sort.mb=2048;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case tez-heap tez 3.1
-- take memory-mismatch: java.opts
-- take memory-mismatch: container.size
set hive.tez.container.size=1024;
set hive.tez.java.opts=-Xmx1536m;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case tez-sort-buffer tez 3.1
-- take memory-mismatch: io.sort.mb
set hive.tez.container.size=256;
set tez.runtime.io.sort.mb=300;
SELECT k10, count(*) FROM t_one GROUP BY k10;

-- case light-reducers tez 4.0
-- take reducer-count: bytes.per.reducer
set hive.exec.reducers.bytes.per.reducer=60000;
SELECT id, s FROM t_counted DISTRIBUTE BY id;

-- case flat-union tez 4.0
-- take union-subdirectories: flatten
set hive.stats.autogather=false;
CREATE TABLE o (id bigint, s string);
INSERT OVERWRITE TABLE o SELECT id, s FROM t_one UNION ALL SELECT id, name FROM t_dim;
SELECT * FROM o;

-- case map-join-past-heap 4.0
-- take map-join-size: noconditionaltask.size
set mapreduce.map.java.opts=-Xmx1m;
set hive.auto.convert.join.noconditionaltask.size=1000000000;
SELECT count(*) FROM t_local a JOIN t_counted b ON a.id = b.id;

-- case ignored-heap tez 4.0
-- take ineffective-setting: container.size
set hive.tez.java.opts=-Xmx1g;
SELECT k10, count(*) FROM t_one GROUP BY k10;
