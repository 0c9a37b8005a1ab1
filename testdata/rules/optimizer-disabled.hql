-- case left off
set hive.optimize.ppd=false; -- want warning "filters stay" option "^unsafe"
set hive.map.aggr=FALSE; -- want warning "shuffled"
SELECT day, count(*) FROM logs GROUP BY day;
-- case restored too late
set hive.cbo.enable=false; -- want warning "order written"
SELECT day, count(*) FROM logs GROUP BY day;
SELECT day, count(*) FROM logs GROUP BY day;
set hive.cbo.enable=true;
-- case restored after one query: --profile hive-3.1
set hive.cbo.enable=false;
set hive.map.aggr=false;
SELECT day, count(*) FROM logs GROUP BY day;
set hive.cbo.enable=true;
reset hive.map.aggr;
-- case a reason is given
-- The vectorized reader fails on this table's decimals.
set hive.vectorized.execution.enabled=false;
set hive.cbo.enable=false; -- it reorders the joins badly
SELECT day, count(*) FROM logs GROUP BY day;
-- case off by default: --profile hive-2.3
set hive.vectorized.execution.enabled=false;
SELECT day, count(*) FROM logs GROUP BY day;
-- case vectorization on an unknown release
set hive.vectorized.execution.enabled=false; -- want info "one at a time"
SELECT count(*) FROM logs;
-- case vectorization on a release that has it on: --profile hive-3.1
set hive.vectorized.execution.enabled=false; -- want warning "one at a time"
SELECT count(*) FROM logs;
