-- case missing parentheses
CREATE TABLE logs (id bigint, status int) PARTITIONED BY (dt string);
SELECT id FROM logs WHERE dt = '1' AND status = 500 OR status = 503; -- want warning "one side of this OR" option "^unsafe: AND"
-- fixed
CREATE TABLE logs (id bigint, status int) PARTITIONED BY (dt string);
SELECT id FROM logs WHERE dt = '1' AND (status = 500 OR status = 503);
-- case not deterministic
CREATE TABLE logs (id bigint, status int) PARTITIONED BY (dt string);
SELECT id FROM logs WHERE dt > rand(); -- want warning "not deterministic"
-- case the clock on Hive 1: --profile hive-1.2
CREATE TABLE logs (id bigint, status int) PARTITIONED BY (dt string);
SELECT id FROM logs WHERE dt = to_date(from_unixtime(unix_timestamp())); -- want warning "from row to row"
-- fixed
CREATE TABLE logs (id bigint, status int) PARTITIONED BY (dt string);
SELECT id FROM logs WHERE dt = to_date(from_unixtime(unix_timestamp(current_timestamp)));
-- case the clock on any release
CREATE TABLE logs (id bigint, status int) PARTITIONED BY (dt string);
SELECT id FROM logs WHERE dt = to_date(from_unixtime(unix_timestamp())); -- want info "holds on Hive 1.2"
-- case filters that prune: --profile hive-2.3
CREATE TABLE logs (id bigint, status int) PARTITIONED BY (dt string);
SELECT id FROM logs WHERE dt = to_date(from_unixtime(unix_timestamp()));
SELECT id FROM logs WHERE substr(dt, 1, 7) = '2024-01' AND rand() < 0.1;
SELECT id FROM logs WHERE (dt = '1' AND status = 500) OR dt = '2';
SELECT id FROM logs WHERE dt >= '1' AND (dt = '2' OR status = 500);
