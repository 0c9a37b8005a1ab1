-- case each variable once: --from cdh-5 --to cdp-7
SELECT '${env:DAY}'; -- want warning "every ..env:DAY. of this script"
SELECT '${env:DAY}';
-- case to Beeline: --from cdh-5 --to cdp-7
ADD JAR /home/etl/udf.jar; -- want warning "hdfs://"
LOAD DATA LOCAL INPATH '/tmp/x' INTO TABLE t; -- want warning "drop LOCAL"
INSERT OVERWRITE LOCAL DIRECTORY '/tmp/out' SELECT * FROM t; -- want warning "writes this folder on HiveServer2"
SELECT * FROM t WHERE dt = '${env:DAY}'; -- want warning "--hivevar"
!rm -r /tmp/out; -- want warning "Write !sh"
-- case paths that mean the same: --from cdh-5 --to cdp-7
ADD JAR hdfs:///apps/udf.jar;
ADD JAR ${lib}/udf.jar;
LOAD DATA INPATH '/tmp/x' INTO TABLE t;
-- case Beeline on both sides: --from hdp-3 --to cdp-7
ADD JAR /home/etl/udf.jar;
