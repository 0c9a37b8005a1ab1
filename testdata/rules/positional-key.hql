-- case grouping: --profile hive-3.1
SELECT a, upper(b) AS c, count(*) FROM t GROUP BY 1, 2; -- want error "10025"
-- fixed
SELECT a, upper(b) AS c, count(*) FROM t GROUP BY a, upper(b);
-- case the cluster is unknown
SELECT a, count(*) FROM t GROUP BY 1; -- want warning "constant 1"
SELECT a FROM t ORDER BY 1; -- want info "Hive 1.2"
-- case ordering: --profile hive-1.2
SELECT a, count(*) AS n FROM t GROUP BY a ORDER BY 2 DESC, 1; -- want error "not come in the order"
-- fixed
SELECT a, count(*) AS n FROM t GROUP BY a ORDER BY n DESC, a;
-- case the optimizer takes any number for the first column: --profile hive-3.1
set hive.orderby.position.alias=false;
SELECT a, b FROM t ORDER BY 1;
SELECT a, b FROM t ORDER BY 2; -- want error "2 as a position"
set hive.cbo.enable=false;
SELECT a, b FROM t ORDER BY 1; -- want error "1 as a position"
-- case switched on
set hive.groupby.orderby.position.alias=true;
SELECT a, count(*) FROM t GROUP BY 1 ORDER BY 2;
-- case the newer switch leaves out only old releases
set hive.groupby.position.alias=true;
SELECT a, count(*) FROM t GROUP BY 1; -- want info "Hive 1.2"
-- case constants: --profile hive-3.1
SELECT 'all', count(*) FROM t GROUP BY 1;
SELECT count(*) FROM t GROUP BY 1;
SELECT a, 1 FROM t GROUP BY a, 1;
SELECT a FROM t ORDER BY 1;
SELECT a FROM t DISTRIBUTE BY 1;
-- case one finding for a statement
SELECT a, sum(n) FROM (SELECT a, b, count(*) AS n FROM t GROUP BY 1, 2) u -- want warning "1 more GROUP BY clause"
GROUP BY 1;
-- fixed
SELECT a, sum(n) FROM (SELECT a, b, count(*) AS n FROM t GROUP BY a, b) u
GROUP BY a;
