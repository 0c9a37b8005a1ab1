-- case a subquery: --profile hive-2.3
SELECT count(*) FROM (SELECT a FROM t ORDER BY a DESC) s; -- want info "one reducer"
-- fixed
SELECT count(*) FROM (SELECT a FROM t) s;
-- case a CTE: --profile hive-3.1
WITH s AS (SELECT a FROM t ORDER BY a) SELECT * FROM s; -- want info "drops"
-- case a sample
SELECT * FROM t ORDER BY rand() LIMIT 10; -- want info "TABLESAMPLE"
-- case near misses
SELECT * FROM (SELECT a FROM t ORDER BY a LIMIT 5) s;
SELECT TRANSFORM (a) USING 'cat' FROM (SELECT a FROM t ORDER BY a) s;
SELECT collect_list(a) FROM (SELECT a FROM t ORDER BY a) s;
SELECT a FROM t ORDER BY a;
