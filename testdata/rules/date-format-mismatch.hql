-- case literals without dashes
SELECT datediff('20240301', d) FROM t; -- want error "format yyyyMMdd. datediff reads only yyyy-MM-dd"
SELECT CAST('2024/03/01' AS date); -- want error "A cast to DATE reads only"
SELECT to_date('2024-02-30'); -- want warning "There is no date 2024-02-30"
-- fixed
SELECT datediff('2024-03-01', d) FROM t;
SELECT CAST(from_unixtime(unix_timestamp('2024/03/01', 'yyyy/MM/dd')) AS date);
SELECT to_date('2024-02-30');
-- case a format that is computed
SELECT date_add(day, 1) FROM (SELECT from_unixtime(ts, 'yyyyMMdd') AS day FROM t) x; -- want error "day has the format yyyyMMdd"
SELECT add_months(substr(to_date(d), 1, 7), 1) FROM t; -- want error "format yyyy-MM\." option "concat"
SELECT year(regexp_replace(d, '-', '')) FROM t; -- want warning "cannot have the format"
SELECT last_day(substr(d, 1, 7)) FROM t; -- want warning "cannot have the format"
-- case a format that the statement shows
SELECT datediff(dt, first_day) FROM t WHERE dt = '20240301'; -- want warning "as the WHERE clause shows"
SELECT date_sub('${day}', 7), unix_timestamp('${day}', 'yyyyMMdd'); -- want warning "the pattern that reads it"
-- case a variable's value: --hivevar day=20240301
SELECT date_sub('${day}', 7); -- want warning "format yyyyMMdd"
-- case a format that the catalog shows: --catalog catalogs/dated.yaml
SELECT id FROM visits WHERE dt = '2024-03-01'; -- want warning "as the catalog's partitions show.*never equal" option "write '20240301'"
SELECT id FROM visits WHERE dt >= date_sub(current_date, 7); -- want warning "compare only with text in the format yyyy-MM-dd"
SELECT id FROM visits WHERE dt BETWEEN '20240301' AND date_format(current_date, 'yyyyMMdd');
-- case a pattern that does not fit: --profile hive-3.1
SELECT unix_timestamp('2024-03-15'); -- want warning "pattern is yyyy-MM-dd HH:mm:ss, so the result is NULL"
SELECT unix_timestamp('2024-03-15', 'yyyyMMdd'); -- want warning "another date"
SELECT unix_timestamp('2024-1-5 3:00', 'yyyy-MM-dd'); -- want warning "ignores . 3:00. at the end"
SELECT unix_timestamp(date_format(d, 'yyyy/MM/dd'), 'yyyy-MM-dd') FROM t; -- want warning "result is NULL"
SELECT unix_timestamp(from_unixtime(ts), 'yyyy-MM-dd'), unix_timestamp('202403', 'yyyyMM'), unix_timestamp(current_date, 'yyyyMMdd') FROM t;
-- case Hive 4 wants the whole text: --profile hive-4.0
SELECT unix_timestamp(from_unixtime(ts), 'yyyy-MM-dd') FROM t; -- want warning "Hive 4 gives NULL unless"
-- case comparisons
SELECT 1 FROM t WHERE from_unixtime(ts, 'yyyyMMdd') >= '2024-03-01'; -- want warning "picks the wrong rows"
SELECT 1 FROM t WHERE from_unixtime(ts) IN ('2024-03-01', '2024-03-02'); -- want warning "never equal"
SELECT 1 FROM t WHERE to_date(d) > 20240301; -- want warning "compare only with text in the format yyyy-MM-dd"
SELECT 1 FROM t WHERE to_date(d) < '2023-02-29'; -- want warning "There is no date 2023-02-29"
SELECT 1 FROM t WHERE date_format(d, 'dd/MM/yyyy') < '15/03/2024'; -- want warning "does not sort by date"
SELECT 1 FROM t WHERE from_unixtime(ts) BETWEEN '2024-03-01' AND '2024-03-31'; -- want warning "rest of its last day"
SELECT 1 FROM a JOIN b ON date_format(a.d, 'yyyyMM') = substr(to_date(b.d), 1, 7); -- want warning "never equal"
-- case sound uses
SELECT to_date('2024-3-1 10:00'), hour('10:20:30'), year('${day}'), date_add(concat(date_format(d, 'yyyy-MM'), '-01'), 1) FROM t;
SELECT 1 FROM t WHERE from_unixtime(ts) >= '2024-03-01' AND replace(to_date(d), '-', '') = '20240301' AND from_unixtime(ts, 'yyyyMMdd') > 20240101;
SELECT if(length(dt) = 8, NULL, to_date(dt)) FROM t WHERE dt = '20240301';
SELECT CAST('20240301' AS date FORMAT 'YYYYMMDD'), to_date(substr(d, 1, 10)) FROM t WHERE d <> '20240301';
