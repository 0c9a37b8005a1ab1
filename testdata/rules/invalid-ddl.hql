-- case two columns of one name in a result, whatever the tables hold
CREATE TABLE pairs AS SELECT a.score, b.score FROM x a JOIN y b ON a.id = b.id; -- want error "two columns called score"
CREATE VIEW v AS SELECT id, name AS ID FROM x; -- want error "two columns called id"
-- case Hive 4 renames the second of two that are spelt alike
CREATE TABLE t AS SELECT id, id FROM x; -- want warning "two columns called id.*This holds on Hive 1.2 to 3.1"
-- case a star over a join repeats many names, and gets one finding
CREATE TABLE s (a int, b int, c int);
CREATE TABLE t AS SELECT * FROM s x JOIN s y ON x.a = y.a; -- want error "two columns called a"
-- case a partition column in the column list
CREATE TABLE t (a int, dt string) PARTITIONED BY (dt string); -- want error "dt is both a column and a partition column"
-- case a misspelt bucket column
CREATE TABLE t (user_id int) CLUSTERED BY (userid) INTO 8 BUCKETS; -- want error "Did you mean user_id"
-- case a format that a jar may add
CREATE TABLE t (a int) STORED AS csv; -- want error "no format CSV"
CREATE TABLE u (a int) STORED AS parqet; -- want error "no format PARQET"
CREATE TABLE v (a int) STORED AS carbondata; -- want warning "If a jar"
-- case the release decides whether an external table can be truncated
CREATE EXTERNAL TABLE t (a int) TBLPROPERTIES ('external.table.purge'='true');
TRUNCATE TABLE t; -- want warning "t is external.*This holds on Hive 1.2 to 3.1"
CREATE EXTERNAL TABLE u (a int);
TRUNCATE TABLE u; -- want error "u is external"
-- case EXPLAIN meets the compiler and not the metastore
CREATE VIEW v AS SELECT 1 AS a;
EXPLAIN DROP TABLE v;
EXPLAIN TRUNCATE TABLE v; -- want error "v is a view"
DROP TABLE v; -- want error "Write DROP VIEW"
-- case a table that we cannot see may be of any kind
TRUNCATE TABLE t PARTITION (dt = '1');
ALTER TABLE t ADD PARTITION (dt = 'x');
ALTER TABLE t CHANGE a b int CASCADE;
ALTER TABLE t CONCATENATE;
ALTER VIEW t UNSET TBLPROPERTIES ('k');
ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS z;
SHOW PARTITIONS t;
DROP VIEW t;
-- case a copy of such a table is as unknown: --profile hive-3.1
CREATE TABLE t LIKE elsewhere;
ALTER TABLE t ADD PARTITION (dt = 'x');
ALTER TABLE t CONCATENATE;
SHOW PARTITIONS t;
-- case variables hide what they stand for
CREATE TABLE t (a varchar(${n}), b decimal(${p}, 2), ${more}) CLUSTERED BY (c) INTO ${buckets} BUCKETS STORED AS ${format};
CREATE TABLE u (a int) PARTITIONED BY (y int, m int) LOCATION '${root}';
ALTER TABLE u ADD PARTITION (y = '${year}', ${rest});
CREATE TABLE `${db}.t_${day}` AS SELECT ${a}, ${a} FROM x;
-- case a view's partition is tested under the strict checks
CREATE TABLE t (a int, b int) PARTITIONED BY (dt string);
CREATE VIEW by_day PARTITIONED ON (dt) AS SELECT a, dt FROM t;
CREATE VIEW by_b PARTITIONED ON (b) AS SELECT a, b FROM t;
set hive.mapred.mode=strict;
ALTER VIEW by_day ADD PARTITION (dt = '1');
ALTER VIEW by_b ADD PARTITION (b = 1); -- want error "refuses to read t with no filter on dt"
-- case types by position: --profile hive-3.1
CREATE TABLE a (n int, s string);
ALTER TABLE a REPLACE COLUMNS (n int, s int); -- want warning "put the int column s in the place of the string column s"
CREATE TABLE b (n int, s string);
ALTER TABLE b CHANGE s s string FIRST; -- want warning "put the int column n in the place of the string column s"
CREATE TABLE c (n int, s string);
ALTER TABLE c CHANGE s s decimal(10,2); -- want warning "change s from string to decimal"
CREATE TABLE d (n int, s string);
ALTER TABLE d CHANGE n n string AFTER s;
ALTER TABLE d REPLACE COLUMNS (s varchar(5), n double, more_ date);
-- case text to double: --profile hive-4.0
CREATE TABLE a (n int, s string);
ALTER TABLE a CHANGE s s double; -- want warning "from string to double"
-- case a variable in the place of the PARTITION clause
set hive.archive.enabled=true;
ALTER TABLE t ARCHIVE ${partition};
ALTER TABLE t ARCHIVE; -- want error "exactly one PARTITION clause"
-- case a constraint's name is limited in characters, not in bytes: --profile hive-4.0
CREATE TABLE t (a int, CONSTRAINT `订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单订单` PRIMARY KEY (a) DISABLE NOVALIDATE);
