INSERT OVERWRITE TABLE totals
SELECT day, count(*) FROM logs GROUP BY day;
