-- case killed at 100,000 files: --profile hive-2.3 --size s=570GiB --size t=0,partitions=76
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT * FROM s; -- want warning "^Each of 2,280 mappers may write to 76 partitions. Hive stops the job at 100,000 files.$" option "^safe: set hive.optimize.sort.dynamic.partition=true; → 1,009 reducers, 76 files" option "^unsafe: DISTRIBUTE BY dt, pmod.hash.\*., 8." option "^unsafe: DISTRIBUTE BY dt →"
-- fixed
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.optimize.sort.dynamic.partition=true;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT * FROM s;
-- case no sizes and no version
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) -- want info "Each mapper .1 per 256 MB. may write to every partition" option "sort.dynamic.partition=true"
  SELECT a, s.dt
  FROM s; -- why
-- fixed
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt)
  SELECT a, s.dt
  FROM s
  DISTRIBUTE BY dt; -- why
-- case a computed value gets a name, ahead of SORT BY
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, substr(dt, 1, 7) FROM s SORT BY a; -- want info "Each reducer"
-- fixed
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, substr(dt, 1, 7) AS dt_key FROM s DISTRIBUTE BY dt_key SORT BY a;
-- case a reserved name, in place of rand()
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, `date` FROM s DISTRIBUTE BY rand(); -- want info "Each reducer"
-- fixed
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, `date` FROM s DISTRIBUTE BY `date`;
-- case the name behind a star is only a guess
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT * FROM s; -- want info "every partition" option "DISTRIBUTE BY dt"
-- fixed
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT * FROM s DISTRIBUTE BY dt;
-- case Hive 4 with sorting off: --profile hive-4.0
set hive.optimize.sort.dynamic.partition.threshold=-1;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s; -- want info "every partition" option "threshold=1;"
-- case sorting does nothing in strict mode: --profile hive-2.3
set hive.optimize.sort.dynamic.partition=true;
INSERT OVERWRITE TABLE t PARTITION (y=1, dt) SELECT a, dt FROM s; -- want info "every partition" option "^unsafe: set hive.exec.dynamic.partition.mode=nonstrict;"
-- case small files: --profile hive-3.1 --engine tez --size s=2GiB --size t=0,partitions=50
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s; -- want warning "files of about" option "DISTRIBUTE BY dt → .*50 files"
-- case the limits hold after DISTRIBUTE BY too: --profile hive-2.3 --size s=100GiB --size t=0,partitions=3000
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s DISTRIBUTE BY dt; -- want warning "hive.exec.max.dynamic.partitions=1000" option "hive.exec.max.dynamic.partitions=6000"
-- case the input is partitioned alike
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE EXTERNAL TABLE s (a int) PARTITIONED BY (dt string) LOCATION '/s';
MSCK REPAIR TABLE s;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT * FROM s; -- want info "has the same partitions"
-- case few partitions
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s WHERE dt IN ('a', 'b'); -- want info "partitions are few"
-- case one partition
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, '2024-01-31' FROM s;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, '${day}' AS dt FROM s;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s WHERE dt = '${day}';
INSERT OVERWRITE TABLE t PARTITION (dt='x') SELECT a FROM s;
-- case grouped by partition: --profile hive-2.3
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s DISTRIBUTE BY dt;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s DISTRIBUTE BY dt, a;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT count(*), dt FROM s GROUP BY dt;
set hive.optimize.sort.dynamic.partition=true;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s;
-- case Hive 4 sorts by default: --profile hive-4.0
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s;
-- case a small input: --size s=10MiB
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s;
-- case tables that the script only declares: --profile hive-3.1
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE logs (id bigint, day string);
CREATE TABLE by_day (id bigint) PARTITIONED BY (day string);
INSERT OVERWRITE TABLE by_day PARTITION (day) SELECT id, day FROM logs; -- want info "every partition" option "DISTRIBUTE BY day"
INSERT OVERWRITE TABLE by_day PARTITION (day) SELECT id, day FROM logs DISTRIBUTE BY day;
INSERT OVERWRITE TABLE by_day PARTITION (day) SELECT id, day FROM logs WHERE day = '2024-01-31';
-- case a declared table where it gets one mapper: --profile cdh-5
set hive.exec.dynamic.partition.mode=nonstrict;
CREATE TABLE logs (id bigint, day string);
INSERT OVERWRITE TABLE by_day PARTITION (day) SELECT id, day FROM logs; -- want info "every partition"
-- case a fixed number of splits is no rate: --engine tez
set tez.grouping.split-count=255;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM raw; -- want info "about 255 mappers"

-- case a LIMIT counts rows, not partitions
INSERT INTO t PARTITION (day) SELECT a, day FROM s LIMIT 10000;
-- case many tasks, whatever the partitions are called: --size s=500GiB
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT INTO t PARTITION (month) SELECT a, m FROM s; -- want warning "tasks times the number of partitions"
INSERT INTO u PARTITION (mon) SELECT a, m FROM s; -- want warning "tasks times the number of partitions"
