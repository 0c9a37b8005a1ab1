-- hadvise: size logs=570GiB
-- hadvise: size by_day=0,partitions=76
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE by_day PARTITION (day)
SELECT user_id, url, day FROM logs;
