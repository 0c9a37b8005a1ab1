-- case changes that only some values show: --from hive-3.1 --to hive-4.0
SELECT date_format(seen, 'HH:mm:ss.S') FROM t; -- want warning "number of milliseconds"
SELECT unix_timestamp(seen, 'yyyy-MM-dd HH:mm:ss Z') FROM t; -- want warning "ignores the offset"
SELECT unix_timestamp(seen, 'yyyy-MM-dd HH:mm') FROM t; -- want warning "rest of the time" option "^safe: substr"
SELECT from_unixtime(cast(seen AS bigint) * 1000) FROM t; -- want warning "may be milliseconds"
-- case dates that are built from parts: --from hive-3.1 --to hive-4.0
SELECT unix_timestamp(concat(day, ' 0:0:0'), 'yyyy-MM-dd HH:mm:ss') FROM t; -- want warning "any width"
SELECT date_add(concat(substr(day, 1, 8), '31'), 1) FROM t; -- want warning "may get a day that the month lacks"
SELECT hour(substr(seen, 12, 8)) FROM t; -- want warning "a time without a date"
SELECT unix_timestamp(concat(day, ' 00:00:00')), last_day(concat(substr(day, 1, 7), '-01')), unix_timestamp(substr(day, 1, 8), 'yyyyMMdd') FROM t;
-- case strict patterns: --from hive-3.1 --to hive-4.0
SELECT unix_timestamp('2021-05-06 07:08:09.0', 'yyyy-MM-dd HH:mm:ss'); -- want error "ignores the text after" option "^safe: substr"
SELECT unix_timestamp(month, 'yyyyMM') FROM t; -- want error "exactly one year" option "^unsafe: add the first"
SELECT unix_timestamp(seen, 'yyyy-MM-dd hh:mm:ss') FROM t; -- want error "Write HH" option "^unsafe: 'yyyy-MM-dd HH"
SELECT unix_timestamp(day, 'yyyy-MM-dd') FROM t; -- want info "ignores a time after the date"
SELECT from_unixtime(seen, 'u') FROM t; -- want error "day of the week, and Hive 4.0 takes u for the year" option "^unsafe: set hive.datetime"
-- case patterns that both read: --from hive-3.1 --to hive-4.0
SELECT unix_timestamp(day, 'yyyyMMdd'), unix_timestamp('2021-05-06', 'yyyy-MM-dd'), date_format(day, 'yyyy-MM-dd HH:mm') FROM t;
-- case the old patterns, asked for: --from hive-3.1 --to hive-4.0 --hiveconf hive.datetime.formatter=SIMPLE
SELECT unix_timestamp(month, 'yyyyMM') FROM t;
-- case a move back from CDP: --from cdp-7 --to emr-7
SELECT from_unixtime(seen, 'uuuu') FROM t; -- want warning "^CDP 7 takes uuuu for the year, and EMR 7 .*day of the week"
-- case text without a pattern: --from cdh-5 --to cdp-7
SELECT cast('0000-00-00' AS date); -- want warning "CDH 5 gives NULL, and CDP 7 .*rolls it over"
SELECT to_date('2021-02-29'); -- want warning "a day that the month lacks"
SELECT datediff('2021-03-01', '2021-02-28 10:00:00'), year('${day}');
-- case a DATE in place of a string: --from hive-1.2 --to hive-3.1
SELECT id FROM t WHERE date_add(day, 1) > '2021-05'; -- want warning "read as a date too" option "^safe"
SELECT concat_ws('_', to_date(seen), name) FROM t; -- want error "which concat_ws rejects"
CREATE TABLE u AS SELECT to_date(seen) AS day FROM t; -- want warning "column day has another type"
SELECT concat(to_date(seen), '') FROM t WHERE to_date(seen) = '2021-05-06';
-- fixed
SELECT id FROM t WHERE cast(date_add(day, 1) AS string) > '2021-05';
SELECT concat_ws('_', cast(to_date(seen) AS string), name) FROM t;
CREATE TABLE u AS SELECT cast(to_date(seen) AS string) AS day FROM t;
SELECT concat(to_date(seen), '') FROM t WHERE to_date(seen) = '2021-05-06';
-- case a stored string beside a DATE: --from hive-1.2 --to hive-3.1
CREATE TABLE log (seen string, day string, born date);
SELECT day FROM log WHERE seen > date_sub('2021-05-06', 7); -- want info "if seen holds text in another form"
SELECT day FROM other WHERE to_date(seen) = day; -- want info "if day holds text in another form"
SELECT day FROM log WHERE seen BETWEEN date_sub('2021-05-06', 7) AND '2021-05-06 23:59:59'; -- want warning "written like '2021-05-06 23:59:59'"
SELECT unix_timestamp(day, 'yyyyMMdd') FROM log WHERE day >= date_add(born, 1); -- want warning "written like '20[0-9]{6}'"
SELECT day FROM log WHERE day BETWEEN date_sub('2021-05-06', 7) AND '2021-05-06' AND born < to_date(seen);
-- case substr counts characters: --from hive-3.1 --to hive-4.0
SELECT unix_timestamp(substr(from_unixtime(x, 'yyyy年MM月dd日 HH'), 1, 11), 'yyyy年MM月dd日') FROM t;
SELECT unix_timestamp(substr(from_unixtime(x, 'yyyy年MM月dd日 HH'), 1, 14), 'yyyy年MM月dd日') FROM t; -- want error "longer than the pattern"
