-- case files put behind the metastore: --profile hive-3.1
dfs -put part-0 /warehouse/t/;
SELECT count(*) FROM t; -- want warning "old statistics" option "^unsafe"
SELECT count(*) FROM t WHERE a > 1;
SELECT sum(a) FROM t;
SELECT count(*) FROM other;
ANALYZE TABLE t COMPUTE STATISTICS;
SELECT count(*) FROM t;
-- case an external table: --profile hive-2.3
CREATE EXTERNAL TABLE e (a INT) LOCATION '/data/landing';
SELECT max(a) FROM e; -- want info "another tool"
!hadoop fs -cp /in/part-0 /data/landing;
SELECT max(a) FROM e; -- want warning "outside Hive"
-- case external tables are read from Hive 3: --profile hive-3.1
CREATE EXTERNAL TABLE e (a INT) LOCATION '/data/landing';
dfs -put part-0 /data/landing;
SELECT count(*) FROM e;
-- case switched off: --profile hive-2.3
set hive.compute.query.using.stats=false;
dfs -put part-0 /warehouse/t;
SELECT count(*) FROM t;
