-- case a product past 38 digits: --profile hive-2.3
CREATE TABLE postings (acct int, val decimal(38,12));
SELECT acct, sum(val) * -1 FROM postings GROUP BY acct; -- want warning "DECIMAL\(38,10\) and rounds away digits of its DECIMAL\(38,12\)"
-- fixed
CREATE TABLE postings (acct int, val decimal(38,12));
SELECT acct, -(sum(val)) FROM postings GROUP BY acct;
-- case other operators: --profile hive-3.1
CREATE TABLE t (a decimal(38,18), b decimal(38,18), whole decimal(38,0));
SELECT a * b FROM t; -- want warning "DECIMAL\(38,6\)"
SELECT a / b FROM t; -- want warning "DECIMAL\(38,6\)"
SELECT coalesce(a, whole) FROM t; -- want warning "DECIMAL\(38,0\)"
SELECT a + b FROM t; -- want info "DECIMAL\(38,17\)"
-- case DECIMAL alone
CREATE TABLE t (price double, n int);
SELECT CAST(price AS decimal) FROM t; -- want warning "DECIMAL alone is DECIMAL\(10,0\)"
SELECT CAST(n AS decimal), CAST(price AS decimal(10,0)) FROM t;
-- case the digits fit, or are not wanted: --profile hive-3.1
CREATE TABLE t (a decimal(38,18), b decimal(38,18), price decimal(18,2));
CREATE TABLE totals (total decimal(20,4));
SELECT price * price, price / price / price * 100, round(a * b, 2), CAST(a * b + 1 AS decimal(20,6)) FROM t;
INSERT INTO totals SELECT a * b FROM t;
-- case Hive 1.2 keeps the scale: --profile hive-1.2
CREATE TABLE t (a decimal(38,12));
SELECT a * -1 FROM t;
