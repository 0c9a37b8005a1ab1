-- case sorted buckets: --profile hive-1.2
CREATE TABLE b (k INT) CLUSTERED BY (k) SORTED BY (k) INTO 8 BUCKETS;
INSERT INTO TABLE b SELECT k FROM t; -- want error "8 buckets" option "enforce.bucketing=true; set hive.enforce.sorting=true"
-- case the release is unknown
CREATE TABLE b (k INT) CLUSTERED BY (k) INTO 8 BUCKETS;
INSERT INTO TABLE b SELECT k FROM t; -- want info "Hive 1.2"
-- case a later release: --profile hive-2.3
CREATE TABLE b (k INT) CLUSTERED BY (k) INTO 8 BUCKETS;
INSERT INTO TABLE b SELECT k FROM t;
-- case by hand, then by the switch: --profile cdh-5
CREATE TABLE b (k INT) CLUSTERED BY (k) INTO 8 BUCKETS;
set mapred.reduce.tasks=8;
INSERT INTO TABLE b SELECT k FROM t CLUSTER BY k;
set hive.enforce.bucketing=true;
INSERT INTO TABLE b SELECT k FROM t;
