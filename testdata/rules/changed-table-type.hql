-- case plain tables: --from cdh-6 --to cdp-7
CREATE TABLE a (id int) STORED AS PARQUET; -- want warning "makes a transactional table," option "^unsafe"
CREATE TABLE b TBLPROPERTIES ('k'='v') AS SELECT id FROM a; -- want warning "ORC table, not a text one"
CREATE TABLE c AS SELECT id AS n FROM a; -- want warning "ORC table"
-- fixed
CREATE EXTERNAL TABLE a (id int) STORED AS PARQUET TBLPROPERTIES ('external.table.purge'='true');
CREATE EXTERNAL TABLE b TBLPROPERTIES ('external.table.purge'='true', 'k'='v') AS SELECT id FROM a;
CREATE EXTERNAL TABLE c TBLPROPERTIES ('external.table.purge'='true') AS SELECT id AS n FROM a;
-- case files: --from cdh-6 --to hdp-3
CREATE TABLE a (id int) PARTITIONED BY (dt string); -- want warning "ORC table"
LOAD DATA INPATH '/in/a.csv' INTO TABLE a PARTITION (dt='1'); -- want warning "rejects text files"
dfs -put a.csv /user/hive/warehouse/a/dt=2/; -- want warning "straight into the warehouse"
MSCK REPAIR TABLE a; -- want warning "may not show files"
dfs -get /user/hive/warehouse/a/dt=2/ /tmp/a;
-- case tables that stay as they are: --from cdh-6 --to cdp-7
CREATE EXTERNAL TABLE a (id int) PARTITIONED BY (dt string);
CREATE TEMPORARY TABLE b (id int);
CREATE TABLE scratch AS SELECT id FROM a;
DROP TABLE scratch;
MSCK REPAIR TABLE a;
-- case the legacy mode: --from cdh-6 --to cdp-7 --hiveconf hive.create.as.external.legacy=true
CREATE TABLE a (id int);
-- case EMR: --from cdh-6 --to emr-6
CREATE TABLE a (id int);
