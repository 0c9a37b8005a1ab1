-- case counts need no schema
SELECT substr(s) FROM t; -- want error "substr takes 2 or 3 arguments, and this call has 1"
SELECT if(a > 0, 1) FROM t; -- want error "if takes 3 arguments"
SELECT named_struct('a', 1, 'b') FROM t; -- want error "an even number of arguments"
SELECT count(a, b) FROM t; -- want error "several after DISTINCT"
SELECT sum(*) FROM t; -- want error "only count take a \*"
SELECT count(DISTINCT a, b), count(*), concat(*), substr(s, 1) FROM t;
-- case a variable may stand for several arguments
SELECT substr(${piece}), concat_ws(${parts}), date_add(t.${pair}) FROM t;
-- case an unknown type silences a check
SELECT a + 1, size(a), a[0], a[0].b, base64(substr(a, 1, 4)), date_add(a, b) FROM t;
-- case types
CREATE TABLE t (id bigint, s string, m map<string,int>, tags array<string>, p struct<x:int>, d decimal(38,0));
SELECT m + 1 FROM t; -- want error "cannot apply \+ to a map<string,int> and an int"
SELECT date_add(s, id) FROM t; -- want error "Argument 2 of date_add is a bigint"
SELECT concat_ws(',', collect_set(id)) FROM t; -- want error "is an array<bigint>"
SELECT CAST(tags AS int) FROM t; -- want error "cannot cast an array<string> to int"
SELECT CASE WHEN id > 0 THEN tags ELSE 0 END FROM t; -- want error "Two results of CASE"
SELECT CASE WHEN id THEN 1 END FROM t; -- want error "A condition of CASE is a bigint"
SELECT s[0] FROM t; -- want error "only after an array or a map"
SELECT p.y FROM t; -- want error "no field y"
SELECT m.key FROM t; -- want error "Write \['key'\]"
SELECT floor(d) FROM t; -- want error "would need 39 digits"
SELECT s FROM t UNION ALL SELECT tags FROM t; -- want error "a string in one branch and an array<string> in another"
-- case a copy's types are no surer than the original's: --catalog catalogs/functions.yaml
CREATE TABLE copied AS SELECT page_id FROM visits;
SELECT size(page_id) FROM copied; -- want warning "schema of .*visits in the catalog"
-- case nor are those that a view computes: --catalog catalogs/functions.yaml
SELECT size(day) FROM visit_days; -- want warning "schema of .*visit_days in the catalog"
CREATE TABLE copied AS SELECT day FROM visit_days;
SELECT size(day) FROM copied; -- want warning "schema of .*visit_days in the catalog"
-- case literals
SELECT DATE '2024/01/31'; -- want error "Write it like '2024-01-31'"
SELECT 300Y; -- want error "too large for a tinyint"
SELECT DATE '${day}', TIMESTAMP '2024-01-31 10:00:00';
-- case one mistake gives one finding
CREATE TABLE t (s string);
CREATE TABLE u AS SELECT size(s) + 1 AS n FROM t; -- want error "Argument 1 of size is a string"
SELECT n[0], size(n) FROM u;
-- case a type that differs by release is followed in each
CREATE TABLE t (s string);
SELECT concat_ws('-', day) FROM (SELECT to_date(s) AS day FROM t) d; -- want warning "is a date.*This holds on Hive 2.3 to 4.2"
-- case the same on a release where to_date gives a string: --profile hive-1.2
CREATE TABLE t (s string);
SELECT concat_ws('-', to_date(s)) FROM t;
-- case a schema from the catalog may be out of date: --catalog catalogs/functions.yaml
SELECT size(page_id) FROM visits; -- want warning "schema of .*visits in the catalog"
SELECT size(CAST(page_id AS string)) FROM visits; -- want error "is a string"
-- case a function of the script's own hides Hive's
CREATE TEMPORARY FUNCTION substr AS 'com.example.Substr';
SELECT substr(s) FROM t;
-- case a macro's arguments are counted
CREATE TEMPORARY MACRO sq(x double) x * x;
SELECT sq(1, 2) FROM t; -- want error "macro sq takes 1 argument, and this call has 2"
SELECT sq() FROM t; -- want error "this call has 0"
SELECT sq(a), sq(${list}, 1) FROM t;
CREATE TEMPORARY FUNCTION sq AS 'com.example.Square';
SELECT sq(1, 2) FROM t;
-- case a variable may add arguments or digits
SELECT substr(s ${range}), nvl(s ${fallback}), percentile_approx(x, 0.${digits}) FROM t;
SELECT substr(s) FROM t WHERE a = 1 ${more}; -- want error "substr takes 2 or 3"
-- case an alias that is read as a unit of time: --profile hive-3.1
SELECT count(*) / 60 minutes FROM t; -- want error "put AS before the alias"
SELECT count(*) / 60 AS minutes, current_date + 3 days FROM t;
-- case it is an alias on Hive 1.2: --profile hive-1.2
SELECT count(*) / 60 minutes FROM t;
-- case the function behind CASE, called by its name: --profile hive-3.1
SELECT `case`() FROM t; -- want error "this call has 0"
-- case a negative offset is left to invalid-query, so that it gets one finding
SELECT lag(a, -1) OVER (ORDER BY a) FROM t;
-- case the next step follows the cause
SELECT substr(s) FROM t; -- want error "so Hive rejects it. Check its commas"
