-- Real Hive's verdicts are in compiler/queries. These cases pin the messages, places and severities.
-- case calls in the wrong place
SELECT sum(
  count(a)) FROM t; -- want error "aggregate count\(\) inside the aggregate sum\(\)"
SELECT a, explode(xs) FROM t; -- want error "table function explode\(\) only in LATERAL VIEW"
SELECT row_number() FROM t; -- want error "row_number\(\) without OVER"
SELECT 1 FROM t LATERAL VIEW json_tuple(s, 'a', 'b') j AS a; -- want error "yields 2 columns here, so Hive rejects 1 name"
SELECT rank() OVER (ORDER BY a
  ROWS 2 PRECEDING) FROM t; -- want error "a frame for rank\(\)"
-- case a function that we do not know may be of any kind
SELECT my_rows(xs) AS (a, b) FROM t;
SELECT my_sum(a) FROM t HAVING my_sum(a) > 1;
SELECT b, my_sum(a) n FROM t GROUP BY b HAVING n > 1 ORDER BY n;
SELECT b, rank() OVER (ORDER BY my_sum(a)) FROM t GROUP BY b;
SELECT 1 FROM t LATERAL VIEW my_rows(xs) r AS a, b;
-- case a function of the script's replaces the built-in one
CREATE TEMPORARY FUNCTION rank AS 'org.example.Rank';
SELECT a, rank(b) FROM t;
-- case a variable may hide a clause or a name
SELECT a FROM t ${grouping} HAVING a > 1;
SELECT a FROM t GROUP BY ${keys} HAVING b > 1;
SELECT ${columns} FROM t DISTRIBUTE BY pmod(b, 8);
SELECT 1 FROM ${left} JOIN ${left} ON 1 = 1;
SELECT 1 FROM t LATERAL VIEW json_tuple(s, ${paths}) j AS a, b;
SELECT sum(a) OVER (ORDER BY a ROWS BETWEEN ${from} FOLLOWING AND 1 FOLLOWING) FROM t;
-- case grouping
SELECT b FROM t GROUP BY b
HAVING a > 1; -- want error "rejects a in HAVING, because it is not in GROUP BY"
SELECT a FROM t HAVING a > 1; -- want error "HAVING without GROUP BY or an aggregate"
SELECT b, sum(a) / 2 half FROM t GROUP BY b HAVING half > 1; -- want error "alias in HAVING only if"
SELECT b, sum(a) total FROM t GROUP BY b HAVING total > 1;
-- case a missing key is one mistake, which unsupported-syntax reports
SELECT a, count(*), rank() OVER (ORDER BY a) FROM t;
-- case only some releases reject it
SELECT a, sum(a) FROM t GROUP BY a WITH CUBE; -- want warning "error 10210.*This holds on Hive 1.2 to 3.1"
SELECT a FROM t ORDER BY b; -- want warning "only from release 3.0.*This holds on Hive 1.2 and 2.3"
SELECT count(*) FROM t HAVING count(*) > 1; -- want info "only with its cost-based optimizer"
-- case the clause that switches the optimizer off is named: --profile hive-3.1
SELECT a FROM t INTERSECT SELECT a FROM u DISTRIBUTE BY a; -- want error "INTERSECT only with its cost-based optimizer, which DISTRIBUTE BY or CLUSTER BY switches off"
-- case a release that lacks the syntax gets only that finding: --profile cdh-6
SELECT a FROM t INTERSECT SELECT a FROM u;
-- case names
SELECT 1 FROM t x JOIN u x ON 1 = 1; -- want error "Two sources in FROM are called x"
SELECT t.a AS k FROM t DISTRIBUTE BY t.a; -- want error "has no column t.a"
SELECT /*+ BROADCAST(u) */ 1 FROM t JOIN u ON t.a = u.a; -- want error "no hint BROADCAST"
-- case a view is checked where it is created, and not where it is read
CREATE VIEW v AS SELECT a FROM t HAVING a > 1; -- want error "HAVING without GROUP BY"
SELECT * FROM v;
-- case a variable may hold an aggregate or a window
SELECT ${total} FROM t HAVING 1 = 1;
SELECT row_number() ${over} FROM t;
SELECT a, row_number() ${over} AS n FROM t;
-- case a mistake after a sample that only another input format rejects: --profile hive-3.1
SELECT x.id FROM a TABLESAMPLE (10 PERCENT) x JOIN b TABLESAMPLE (BUCKET 5 OUT OF 2 ON id) y ON x.id = y.id; -- want error "greater than the number after OUT OF"
