-- case a number or a date compared with a text
CREATE TABLE t (n int, ts timestamp, code string);
SELECT code FROM t WHERE n <> ''; -- want warning "type INT, and '' is NULL"
SELECT code FROM t WHERE ts != 'null'; -- want warning "type TIMESTAMP"
SELECT code FROM t WHERE n = 'yes'; -- want warning "value of its own type"
SELECT code FROM t WHERE n IN ('a', 'b'); -- want warning "true of no row"
SELECT code FROM t WHERE n IS NULL OR n = ''; -- want info "IS NULL finds"
-- fixed
CREATE TABLE t (n int, ts timestamp, code string);
SELECT code FROM t WHERE n IS NOT NULL;
SELECT code FROM t WHERE ts IS NOT NULL;
SELECT code FROM t WHERE n = 'yes';
SELECT code FROM t WHERE n IN ('a', 'b');
SELECT code FROM t WHERE n IS NULL OR n = '';
-- case a string compared with a long number: --profile hive-2.3
CREATE TABLE t (code string);
set hive.strict.checks.type.safety=false;
SELECT code FROM t WHERE code = 1234567890123456789; -- want warning "as a DOUBLE" option "write '1234567890123456789'"
-- case sums
SELECT first + ' ' + last FROM people; -- want warning "Use concat"
SELECT from_unixtime(ts, 'yyyy-MM-dd') - 1 FROM t; -- want warning "Use date_add"
-- case casts
SELECT CAST('1,000' AS int); -- want warning "not a number"
SELECT CAST(12345.678 AS decimal(5,2)); -- want warning "does not fit"
SELECT CAST(from_unixtime(ts, 'yyyy-MM-dd') AS int) FROM t; -- want warning "format yyyy-MM-dd is NULL"
-- case inserts
CREATE TABLE src (a bigint, b bigint, price decimal(10,2), name varchar(50));
CREATE TABLE dst (n int, day date, tag varchar(3));
INSERT INTO dst VALUES (1, '2024-03-01', 'one'), (2, '2024-03-02', 'three'); -- want warning "tag has the type VARCHAR\(3\), in which this value is cut"
INSERT INTO dst SELECT a / b, NULL, '' FROM src; -- want warning "loses its fraction"
INSERT INTO dst (n) SELECT sum(price) FROM src; -- want warning "loses its fraction"
INSERT INTO dst (day) SELECT from_unixtime(a, 'yyyyMMdd') FROM src; -- want warning "format yyyyMMdd is NULL"
INSERT INTO dst (n) SELECT unix_timestamp() * 1000 FROM src; -- want warning "wraps round"
INSERT INTO dst (n, tag) SELECT a, name FROM src; -- want info "greater value of this BIGINT.*1 more place"
-- case sound conversions
CREATE TABLE t (n int, day date, code string);
SELECT CAST('' AS int), CAST('1.5' AS int), CAST('abcdef' AS varchar(3)), n + '1', from_unixtime(n, 'yyyyMMdd') - 1 FROM t
WHERE n = '7' AND n IN (1, '') AND n > '${least}' AND n < '#LIMIT#' AND day >= '2024-03-01' AND code <> '' AND code = 12345;
INSERT INTO t SELECT code, from_unixtime(n), n FROM t;
INSERT INTO t SELECT count(*), '', max(n) FROM t;
