set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE by_day PARTITION (day)
SELECT id, url, day FROM logs;
