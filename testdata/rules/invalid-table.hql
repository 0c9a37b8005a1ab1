-- case only the first use of a dropped table is reported
DROP TABLE IF EXISTS t;
INSERT INTO t SELECT 1; -- want error "t is dropped or renamed on line 1"
SELECT * FROM t;
-- case a renamed table, and its new name
ALTER TABLE t RENAME TO u;
SELECT * FROM t; -- want error "dropped or renamed"
CREATE TABLE u (a int); -- want error "u already exists, because it is created on line 1"
-- case a table that is created again, in what may be the same database
DROP TABLE t;
CREATE TABLE sales.t (a int);
SELECT * FROM t;
DROP TABLE u;
CREATE TABLE ${name} (a int);
SELECT * FROM u;
-- case another database, a CTE and the other kind of object
DROP TABLE a.t;
SELECT * FROM b.t;
DROP TABLE u;
WITH u AS (SELECT 1) SELECT * FROM u;
DROP VIEW IF EXISTS w;
SELECT * FROM w;
-- case another program may create it
DROP TABLE t;
!sqoop import --hive-table t;
SELECT * FROM t;
-- case a temporary table hides a lasting one
CREATE TABLE t (a int);
CREATE TEMPORARY TABLE t (a int);
DROP TABLE t;
SELECT * FROM t;
-- case the branches of a template exclude each other
{% if full %}
CREATE TABLE t (a int);
{% else %}
CREATE TABLE t (b int);
{% endif %}
-- case a dot inside backquotes: --profile hive-4.0
SELECT * FROM `sales.t`; -- want error "no dot inside the backquotes"
SELECT * FROM `sales`.`t`;
-- case Iceberg's parts: --profile hive-4.0
CREATE TABLE t (a int);
CREATE TABLE i (a int) STORED BY ICEBERG;
SELECT * FROM default.t.snapshots; -- want error "not an Iceberg table"
SELECT * FROM default.i.snapshots;
SELECT * FROM default.unseen.snapshots;
-- case an archived partition
CREATE TABLE t (a int) PARTITIONED BY (y int, m int);
ALTER TABLE t ARCHIVE PARTITION (y = 1);
INSERT INTO t PARTITION (y = 2, m = 1) SELECT 1;
INSERT INTO t PARTITION (y = 1, m = 1) SELECT 1; -- want error "has archived"
ALTER TABLE t UNARCHIVE PARTITION (y = 1);
INSERT INTO t PARTITION (y = 1, m = 1) SELECT 1;
