-- case reserved words: --from cdh-5 --to cdp-7
SELECT Time, o.time, cast(date AS date) FROM start.orders o; -- want error "reserves TIME" option "^safe" -- want error "reserves DATE" -- want error "reserves START"
SELECT application FROM orders; -- want error "reserves APPLICATION"
-- fixed
SELECT `Time`, o.`time`, cast(`date` AS date) FROM `start`.orders o;
SELECT `application` FROM orders;
-- case backquotes that mark a regular expression: --from hive-2.3 --to hive-3.1
set hive.support.quoted.identifiers=none;
SELECT time FROM orders; -- want error "reserves TIME" option "^unsafe"
-- case keywords that are no names, and words that were reserved before: --from hive-1.2 --to hive-3.1
SELECT floor(price), `time` FROM orders WHERE name RLIKE 'a';
SELECT user FROM orders;
-- case one pair of backquotes: --from cdh-6 --to hdp-3
INSERT INTO `dw.a` SELECT * FROM `dw`.`b`; -- want error "rejects the dot" option "^safe"
-- fixed
INSERT INTO `dw`.`a` SELECT * FROM `dw`.`b`;
-- case settings that can go: --from hive-2.3 --to hive-4.0
set hive.merge.sparkfiles=true; -- want error "changes no rows" option "^safe"
set hive.optimize.sort.dynamic.partition=false; -- want error "has this value already"
SELECT 1;
-- fixed
SELECT 1;
-- case a setting that a person has to weigh: --from hive-2.3 --to hive-4.0
set hive.optimize.sort.dynamic.partition=true;
-- case casts: --from hive-3.1 --to hive-4.0
CREATE TABLE t (ms bigint, seen timestamp);
SELECT cast(ms AS timestamp) FROM t; -- want error "from a number to a timestamp" option "^unsafe: set hive.strict"
INSERT INTO t SELECT ms, ms FROM t; -- want error "in the timestamp column seen"
SELECT cast(seen AS bigint) FROM t; -- want error "from a timestamp to a bigint" option "use unix_timestamp"
-- case casts that the cluster allows: --from hive-3.1 --to hive-4.0 --hiveconf hive.strict.timestamp.conversion=false
SELECT cast(1 AS timestamp);
-- case a UNION of two types: --from cdh-5 --to hdp-3
CREATE EXTERNAL TABLE t (id bigint, name string);
SELECT t.id FROM t UNION ALL SELECT name FROM t; -- want error "makes a string of this bigint" option "^safe"
-- fixed
CREATE EXTERNAL TABLE t (id bigint, name string);
SELECT cast(t.id AS string) AS id FROM t UNION ALL SELECT name FROM t;
-- case tables on CDP: --from cdh-5 --to cdp-7
CREATE TABLE m (id int) LOCATION '/data/m'; -- want warning "rejects a LOCATION" option "^unsafe: CREATE EXTERNAL"
CREATE EXTERNAL TABLE e (id int) STORED AS ORC LOCATION '/data/e';
TRUNCATE TABLE e; -- want error "TRUNCATE of an external"
ALTER TABLE e CONCATENATE; -- want error "only managed tables"
CREATE EXTERNAL TABLE p (id int) TBLPROPERTIES ('external.table.purge'='true');
TRUNCATE TABLE p;
-- case a class that moved: --from hive-3.1 --to hive-4.0
CREATE TABLE m (id int) ROW FORMAT SERDE 'org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe'; -- want warning "under the name"
-- case no move
SELECT time FROM `dw.a`;
-- case a dot in a variable's name: --from hive-3.1 --to hive-4.0
SELECT * FROM `${conf.table}`;
SELECT * FROM `${conf.db}.t`; -- want error "rejects the dot"
