-- case merging on Tez: --engine tez
set hive.merge.mapfiles=true; -- want warning "It reads hive.merge.tezfiles" option "^safe"
set hive.merge.mapredfiles=true;
INSERT OVERWRITE TABLE clean SELECT * FROM logs WHERE ok;
-- fixed
set hive.merge.tezfiles=true;
set hive.merge.mapfiles=true;
set hive.merge.mapredfiles=true;
INSERT OVERWRITE TABLE clean SELECT * FROM logs WHERE ok;
-- case merging on Spark: --profile hive-2.3
set hive.execution.engine=spark;
set hive.merge.mapredfiles=true; -- want warning "hive.merge.sparkfiles"
INSERT OVERWRITE TABLE clean SELECT * FROM logs WHERE ok;
-- case other keys that Tez ignores: --profile hive-4.1
set hive.input.format=org.apache.hadoop.hive.ql.io.CombineHiveInputFormat; -- want warning "hive.tez.input.format"
set hive.optimize.skewjoin=true; -- want warning "hot key"
set hive.mapjoin.smalltable.filesize=90000000; -- want warning "noconditionaltask.size"
set hive.exec.mode.local.auto=true; -- want info "locally"
set hive.tez.java.opts=-Xmx4g; -- want warning "unless hive.tez.container.size" option "^safe: set hive.tez.container.size=5120;"
set mapred.map.tasks=10; -- want warning "Tez ignores mapred.map.tasks"
SELECT day, count(*) FROM logs GROUP BY day;
-- case Tez is assumed
set tez.queue.name=etl;
set hive.merge.mapredfiles=true; -- want warning "Tez is assumed"
INSERT OVERWRITE TABLE clean SELECT * FROM logs WHERE ok;
-- case Tez keys on MapReduce
set tez.queue.name=etl; -- want warning "Only Tez.*mapreduce.job.queuename"
set tez.grouping.max-size=100000000; -- want warning "split.maxsize"
set hive.execution.engine=mr;
SELECT day, count(*) FROM logs GROUP BY day;
-- fixed
set mapreduce.job.queuename=etl;
set hive.execution.engine=mr;
SELECT day, count(*) FROM logs GROUP BY day;
-- case the map count under combining
set mapred.map.tasks=100; -- want warning "CombineHiveInputFormat ignores"
SELECT day, count(*) FROM logs GROUP BY day;
-- case the map count without combining
set mapred.map.tasks=100;
set hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat;
SELECT day, count(*) FROM logs GROUP BY day;
-- case the map count for an ACID table
CREATE TABLE logs (day STRING) STORED AS ORC TBLPROPERTIES ('transactional'='true');
set mapred.map.tasks=100;
SELECT day, count(*) FROM logs GROUP BY day;
-- case the engine is unknown
set hive.merge.mapredfiles=true;
set hive.optimize.skewjoin=true;
INSERT OVERWRITE TABLE clean SELECT * FROM logs WHERE ok;
-- case the engine is switched later: --engine tez
set hive.merge.mapredfiles=true;
set tez.queue.name=etl;
INSERT OVERWRITE TABLE clean SELECT * FROM logs WHERE ok;
set hive.execution.engine=mr;
INSERT OVERWRITE TABLE clean SELECT * FROM logs WHERE ok;
-- case the working keys are set too: --engine tez
set hive.merge.mapredfiles=true;
set hive.merge.tezfiles=true;
set hive.tez.java.opts=-Xmx4g;
set hive.tez.container.size=${mb};
set hive.optimize.skewjoin=false;
INSERT OVERWRITE TABLE clean SELECT * FROM logs WHERE ok;
-- case written for both engines: --engine mr
set tez.queue.name=etl;
set mapred.job.queue.name=etl;
SELECT day, count(*) FROM logs GROUP BY day;
-- case a shared init file: --engine tez
set hive.merge.mapfiles=true;
-- case an init file that names its engine
set hive.execution.engine=tez;
set hive.merge.mapfiles=true; -- want warning "hive.merge.tezfiles"
