-- case set again
set mapred.reduce.tasks=8; -- want info "set again, as mapreduce.job.reduces, before any query .line 3." option "^safe"
use web;
set mapreduce.job.reduces=16;
SELECT day, count(*) FROM logs GROUP BY day;
set hive.exec.parallel=true; -- want info "No query follows this set and 1 more"
set hive.map.aggr=true;
-- fixed
use web;
set mapreduce.job.reduces=16;
SELECT day, count(*) FROM logs GROUP BY day;
-- case each is used
set mapreduce.job.reduces=8;
SELECT day, count(*) FROM logs GROUP BY day;
set mapreduce.job.reduces=16;
set hivevar:n=${hiveconf:mapreduce.job.reduces};
set mapreduce.job.reduces=32;
SELECT day, count(*) FROM logs GROUP BY day;
set mapreduce.job.reduces=-1;
-- case the second may not apply
set mapreduce.job.reduces=8;
set mapreduce.job.reduces=many;
{% if big %} set mapreduce.job.reduces=64; {% endif %}
SELECT day, count(*) FROM logs GROUP BY day;
-- case DDL reads settings too
set hive.default.fileformat=ORC;
CREATE TABLE a (id INT);
set hive.default.fileformat=TextFile;
SELECT day, count(*) FROM logs GROUP BY day;
-- case an init file
set hive.exec.parallel=true;
