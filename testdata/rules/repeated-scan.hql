-- case a CTE used three times: --profile hive-2.3 --size logs=500GiB
WITH c AS (SELECT id, count(*) n FROM logs GROUP BY id)
SELECT a.id FROM c a JOIN c b ON a.n = b.id JOIN c d ON b.n = d.id; -- want warning "same 500 GiB of logs 3 times, because it runs c again" option "^safe: set hive.optimize.cte.materialize.threshold=3"
-- case a table in three subqueries: --profile hive-2.3 --size logs=500GiB
SELECT count(a) FROM logs UNION ALL SELECT count(b) FROM logs UNION ALL SELECT count(c) FROM logs; -- want warning "Read it once"
-- case a random sample: --profile hive-2.3 --size logs=500GiB
WITH c AS (SELECT id, n FROM logs WHERE rand() < 0.1)
SELECT a.id FROM c a JOIN c b ON a.n = b.id JOIN c d ON b.n = d.id; -- want warning "3 times" option "^unsafe: set"
-- case Tez shares the work: --profile hive-3.1 --engine tez --size logs=500GiB
WITH c AS (SELECT id, count(*) n FROM logs GROUP BY id) SELECT a.id FROM c a JOIN c b ON a.n = b.id JOIN c d ON b.n = d.id;
-- case small: --profile hive-2.3 --size logs=50MiB
WITH c AS (SELECT id, count(*) n FROM logs GROUP BY id) SELECT a.id FROM c a JOIN c b ON a.n = b.id JOIN c d ON b.n = d.id;
-- case of unknown size: --profile hive-2.3
WITH c AS (SELECT id, count(*) n FROM logs GROUP BY id) SELECT a.id FROM c a JOIN c b ON a.n = b.id JOIN c d ON b.n = d.id;
-- case different partitions: --profile hive-2.3 --size logs=500GiB,partitions=10
CREATE TABLE logs (id bigint, status int) PARTITIONED BY (dt string);
SELECT count(*) FROM logs WHERE dt = '1' UNION ALL SELECT count(*) FROM logs WHERE dt = '2' UNION ALL SELECT count(*) FROM logs WHERE dt = '3';
