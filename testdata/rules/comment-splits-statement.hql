-- case a semicolon: --profile hive-1.2
SELECT id -- was: id; name -- want warning "CLI of 1.2 ends a statement" option "^safe"
  -- one; two -- want warning "ends a statement"
FROM logs;
-- fixed
SELECT id
-- was: id; name
-- one; two
FROM logs;
-- case a quote: --profile hive-3.1
SELECT id FROM logs; -- don't -- want warning "start of a string"
SELECT id FROM clicks;
SELECT id FROM users;
-- case a comment before a set: --profile hive-2.3
set hive.map.aggr=true; -- the default -- want info "to the SQL parser"
set hive.exec.parallel=true; -- independent stages
SELECT id FROM logs;
-- fixed
set hive.map.aggr=true;
-- the default
set hive.exec.parallel=true; -- independent stages
SELECT id FROM logs;
-- case Hive 3 strips a comment before a set: --profile hive-3.1
set hive.map.aggr=true; -- the default
set hive.exec.parallel=true;
-- case the client is unknown
SELECT id -- was: id; name -- want info "old Hive CLI"
FROM logs;
-- case column 1, and quotes in pairs: --profile hive-2.3
-- don't; really
set hive.map.aggr=true;
SELECT id -- the 'key'
FROM logs;
-- case Hive 1 ignores quotes: --profile hive-1.2
SELECT id -- don't
FROM logs;
SELECT id FROM users;
