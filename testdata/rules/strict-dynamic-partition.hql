-- case the default up to Hive 3: --profile hive-3.1
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT id, dt FROM s; -- want error "while hive.exec.dynamic.partition.mode is strict"
-- fixed
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT id, dt FROM s;
-- case an unknown release
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT id, dt FROM s; -- want warning "holds on Hive 1.2 to 3.1"
-- case the default on Hive 4: --profile hive-4.0
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT id, dt FROM s;
-- case switched off: --profile hive-4.0
set hive.exec.dynamic.partition=false;
INSERT INTO t PARTITION (dt = '1', hr) SELECT id, hr FROM s; -- want error "is false" option "^unsafe: set hive.exec.dynamic.partition=true"
-- case a fixed value below a dynamic column: --profile hive-4.0
CREATE TABLE t (id int) PARTITIONED BY (dt string, hr string);
INSERT INTO t PARTITION (hr = '1', dt) SELECT id, dt FROM s; -- want error "for hr below the dynamic partition column dt"
INSERT INTO u PARTITION (dt, hr = '1') SELECT id, dt FROM s; -- want warning "in the order written"
-- case what strict mode allows: --profile hive-3.1
CREATE TABLE t (id int) PARTITIONED BY (dt string, hr string);
INSERT INTO t PARTITION (hr, dt = '1') SELECT id, hr FROM s;
INSERT INTO t SELECT id, dt, hr FROM s;
INSERT INTO t PARTITION (${fixed}, hr) SELECT id, hr FROM s;
set hive.exec.dynamic.partition.mode=${mode};
INSERT INTO t PARTITION (dt, hr) SELECT id, dt, hr FROM s;
-- case settings that we cannot see: --profile hive-3.1
${settings};
INSERT OVERWRITE TABLE t PARTITION (dt) SELECT id, dt FROM s;
