-- case one target twice
FROM s INSERT OVERWRITE TABLE t PARTITION (y = 1, m = 2) SELECT a
INSERT OVERWRITE TABLE t PARTITION (m = 2, y = 1) SELECT b; -- want error "Line 1 writes to the same place"
-- case other partitions, and dynamic ones
FROM s INSERT OVERWRITE TABLE t PARTITION (y = '${a}') SELECT a
INSERT OVERWRITE TABLE t PARTITION (y = '${b}') SELECT b
INSERT OVERWRITE TABLE u PARTITION (y) SELECT a, y
INSERT OVERWRITE TABLE u PARTITION (y) SELECT b, y;
-- case a view
CREATE VIEW v AS SELECT a FROM s;
INSERT INTO v SELECT 1; -- want error "v is a view"
DELETE FROM v; -- want error "v is a view"
-- case shifted columns get one finding
CREATE TABLE t (id int, tags array<string>, n int);
INSERT INTO t SELECT array('a'), 1, 2; -- want error "array<string>, which Hive cannot convert to int for the column id"
INSERT INTO t SELECT '1', split(s, ','), f(x) FROM s;
-- case a partition's value
CREATE TABLE t (a int) PARTITIONED BY (dt date);
INSERT INTO t PARTITION (dt = '20240131') SELECT 1; -- want error "not a date.*yyyy-MM-dd"
INSERT INTO t PARTITION (dt = '2024-01-31') SELECT 1;
INSERT INTO t PARTITION (dt = '${day}') SELECT 1;
-- case a computed value before Hive 3: --profile hive-2.3
INSERT INTO t VALUES (-1, current_date()); -- want error "only literals in VALUES"
INSERT INTO t VALUES (-1, 'a', NULL, ${x});
-- case a cluster is taken to have a transaction manager: --profile hive-3.1
UPDATE t SET a = 1;
set hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager;
UPDATE t SET a = 1; -- want error "is DummyTxnManager"
-- case NULL for a complex column: --profile hive-4.0
CREATE TABLE lists (id int, tags array<string>);
INSERT INTO lists SELECT 1, NULL; -- want error "is NULL, which Hive cannot convert to array<string>"
INSERT INTO lists SELECT 1, if(false, array('a'), NULL);
INSERT INTO lists (id) SELECT 1;
-- case a variable in the place of the WHEN clauses
MERGE INTO t USING u ON t.a = u.a ${clauses};
-- case one partition in two kinds of quotes
FROM u INSERT INTO t PARTITION (dt = '1') SELECT a
INSERT INTO t PARTITION (dt = "1") SELECT b; -- want error "writes to the same place"
