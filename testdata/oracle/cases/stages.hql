-- How queries are cut into jobs and vertices, and how many reducers each gets.

-- case fetch
SELECT * FROM t_spread LIMIT 5;
SELECT id, upper(s) FROM t_one WHERE k1000 = 3;
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.fetch.task.conversion=none;
SELECT id FROM t_one WHERE k1000 = 3;
set hive.fetch.task.conversion=more;
set hive.fetch.task.conversion.threshold=100000;
SELECT id, upper(s) FROM t_spread WHERE k1000 = 3;

-- case from-statistics
SELECT count(*) FROM t_counted;
SELECT max(id) FROM t_analyzed;
SELECT count(*) FROM t_one;

-- case reducers
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
SELECT id, count(*) FROM t_spread GROUP BY id;
SELECT id, count(*) FROM t_counted GROUP BY id;
SELECT id, max(s) FROM t_analyzed GROUP BY id;
SELECT k10, count(*) FROM t_analyzed GROUP BY k10;
set hive.exec.reducers.bytes.per.reducer=20000;
set hive.exec.reducers.max=6;
SELECT id, s FROM t_counted DISTRIBUTE BY id;
set mapreduce.job.reduces=9;
SELECT DISTINCT k1000 FROM t_one;

-- case auto-parallelism tez
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.tez.auto.reducer.parallelism=true;
SELECT id, count(*) FROM t_counted GROUP BY id;
SELECT k10, count(*) FROM t_analyzed GROUP BY k10;
set hive.exec.reducers.bytes.per.reducer=60000;
SELECT k1000, count(*) FROM t_counted WHERE v < 1000 GROUP BY k1000;
SELECT id, s FROM t_analyzed CLUSTER BY id;

-- case distinct
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
SELECT count(DISTINCT id) FROM t_spread;
SELECT k10, count(DISTINCT k1000), count(DISTINCT s) FROM t_one GROUP BY k10;

-- case skewindata
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.groupby.skewindata=true;
SELECT k1000, sum(v) FROM t_spread GROUP BY k1000;

-- case grouping-sets
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
SELECT k10, k1000 % 2, count(*) FROM t_one GROUP BY k10, k1000 % 2 WITH ROLLUP;

-- case sort
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
SELECT id, v FROM t_spread ORDER BY v, id LIMIT 10;
SELECT k1000, count(*) AS n FROM t_spread GROUP BY k1000 HAVING count(*) > 30 ORDER BY n, k1000;
SELECT id FROM t_one SORT BY id LIMIT 7;
SELECT k10, count(*) FROM (SELECT k10 FROM t_one ORDER BY id) x GROUP BY k10;
SELECT k10, count(*) FROM (SELECT k10 FROM t_one LIMIT 100) x GROUP BY k10;

-- case window
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
SELECT id, row_number() OVER (PARTITION BY k1000 ORDER BY id) FROM t_spread;
SELECT id, rank() OVER (ORDER BY v) FROM t_one;
SELECT id, sum(v) OVER (PARTITION BY k10), max(v) OVER (PARTITION BY k1000) FROM t_one;

-- case map-join
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
SELECT a.id, d.name FROM t_spread a JOIN t_dim d ON a.k1000 = d.id;
SELECT d.g5, count(*) FROM t_spread a LEFT JOIN t_dim d ON a.k1000 = d.id JOIN t_mid m ON a.id = m.id GROUP BY d.g5;
SELECT count(*) FROM t_one WHERE k1000 IN (SELECT id FROM t_dim WHERE g5 = 1);

-- case conditional-join
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.auto.convert.join.noconditionaltask.size=1000;
set hive.mapjoin.smalltable.filesize=50000;
SELECT a.id, d.name FROM t_spread a JOIN t_dim d ON a.k1000 = d.id;
SELECT a.id, m.note FROM t_spread a JOIN t_mid m ON a.id = m.id;
SELECT d.name, a.id FROM t_dim d LEFT JOIN t_one a ON a.k1000 = d.id;

-- case shuffle-join
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.auto.convert.join=false;
SELECT a.id, b.s FROM t_counted a JOIN t_analyzed b ON a.id = b.id;
SELECT a.id FROM t_one a JOIN t_mid m ON a.id = m.id JOIN t_dim d ON a.id = d.id;
SELECT d.g5, count(*) FROM t_one a JOIN t_mid m ON a.id = m.id JOIN t_dim d ON m.c50 = d.id GROUP BY d.g5;
SELECT a.id, b.id FROM t_one a FULL JOIN t_one b ON a.id = b.k1000;
SELECT a.id, x.n FROM t_one a JOIN (SELECT k1000, count(*) AS n FROM t_spread GROUP BY k1000) x ON a.k1000 = x.k1000;

-- case cross-join
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
set hive.auto.convert.join=false;
set hive.strict.checks.cartesian.product=false;
SELECT a.id, x.n FROM t_one a CROSS JOIN (SELECT count(*) AS n FROM t_dim) x;

-- case union
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
SELECT id FROM t_one WHERE k10 = 1 UNION ALL SELECT id FROM t_mid;
SELECT k10 AS k FROM t_one UNION SELECT c50 AS k FROM t_mid;
SELECT k10 AS k, count(*) AS n FROM t_one GROUP BY k10 UNION ALL SELECT c50 AS k, count(*) AS n FROM t_mid GROUP BY c50;

-- case lateral-view
set mapreduce.input.fileinputformat.split.maxsize=128000;
set tez.grouping.min-size=64000;
set tez.grouping.max-size=256000;
set hive.exec.reducers.bytes.per.reducer=300000;
WITH parts AS (SELECT id, p FROM t_one LATERAL VIEW explode(split(s, '1')) e AS p) SELECT length(p), count(*) FROM parts GROUP BY length(p);
