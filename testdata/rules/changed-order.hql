-- case NULLs: --from hive-3.1 --to hive-4.0
SELECT row_number() OVER (ORDER BY a DESC, b) FROM t; -- want warning "sorts NULL below" option "^safe: add NULLS"
-- fixed
SELECT row_number() OVER (ORDER BY a DESC NULLS LAST, b NULLS FIRST) FROM t;
-- case NULLs from Hive 1: --from cdh-5 --to cdp-7
SELECT rank() OVER (ORDER BY a + 1 DESC) FROM t; -- want warning "sorts NULL below" option "^safe: sort by KEY IS NULL"
SELECT a FROM t ORDER BY a LIMIT 5; -- want warning "sorts NULL below"
-- fixed
SELECT rank() OVER (ORDER BY (a + 1) IS NULL, a + 1 DESC) FROM t;
SELECT a FROM t ORDER BY a IS NULL DESC, a LIMIT 5;
-- case two calls over one window: --from cdh-5 --to cdp-7
SELECT rank() OVER (ORDER BY a), -- want warning "sorts NULL below"
  row_number() OVER (ORDER BY a) FROM t; -- want warning "sorts NULL below"
-- fixed
SELECT rank() OVER (ORDER BY a IS NULL DESC, a),
  row_number() OVER (ORDER BY a IS NULL DESC, a) FROM t;
-- case a frame, which Hive 1 allows one key: --from cdh-5 --to cdp-7
SELECT sum(b) OVER (ORDER BY a) FROM t; -- want warning "sorts NULL below" option "^unsafe: add NULLS"
-- case keys without NULLs, and an order that nothing sees: --from hive-3.1 --to hive-4.0
SELECT a, count(*) AS n FROM t GROUP BY a ORDER BY n DESC;
SELECT a FROM t WHERE a > 0 ORDER BY a;
SELECT a FROM t ORDER BY a NULLS LAST;
INSERT OVERWRITE TABLE u SELECT a FROM t ORDER BY a;
-- case sorts in subqueries: --from hive-2.3 --to hive-3.1
SELECT collect_list(a) FROM (SELECT a FROM t ORDER BY a) x; -- want warning "drops an ORDER BY" option "^unsafe: add LIMIT"
CREATE VIEW v AS SELECT a FROM t ORDER BY a; -- want warning "drops an ORDER BY"
INSERT INTO u SELECT a FROM (SELECT a FROM t ORDER BY a) x LIMIT 5; -- want warning "drops an ORDER BY"
SELECT k, collect_list(a) FROM (SELECT k, a FROM t DISTRIBUTE BY k SORT BY k, a) x GROUP BY k; -- want warning "or SORT BY" option "^unsafe: set hive.remove"
SELECT count(*) FROM (SELECT a FROM t ORDER BY a) x;
SELECT a FROM (SELECT a FROM t ORDER BY a LIMIT 5) x;
-- case a position: --from hive-1.2 --to hive-2.3
SELECT a FROM t ORDER BY 1; -- want warning "takes this number for a constant"
-- case a position after another key: --from hive-1.2 --to hive-2.3
SELECT a, b FROM t ORDER BY a, 2; -- want warning "takes this number for a constant"
-- case any filter that drops the NULLs: --from hive-3.1 --to hive-4.0
SELECT a FROM t WHERE 0 < a + 1 ORDER BY a;
SELECT a FROM t WHERE a > 0 OR b > 0 ORDER BY a; -- want warning "sorts NULL"
