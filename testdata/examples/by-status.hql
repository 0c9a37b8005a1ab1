INSERT OVERWRITE TABLE totals
SELECT status, sum(amount) FROM orders GROUP BY status;
