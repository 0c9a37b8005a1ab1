-- A daily job of usual size: settings, a staging table and a partitioned insert.
-- hadvise: size shop.orders=730GiB,partitions=365
-- hadvise: size shop.customers=12GiB
-- hadvise: size shop.stores=2MiB
set mapreduce.job.queuename=etl;
set hive.exec.dynamic.partition=true;
set hive.exec.dynamic.partition.mode=nonstrict;
set hive.merge.mapredfiles=true;
set hive.merge.smallfiles.avgsize=128000000;
set mapred.max.split.size=512000000;

CREATE TABLE IF NOT EXISTS shop.revenue (
  store_id BIGINT,
  city STRING,
  segment STRING,
  buyers BIGINT,
  amount DECIMAL(18, 2),
  city_rank INT
)
PARTITIONED BY (country STRING)
STORED AS ORC;

DROP TABLE IF EXISTS shop.tmp_paid;
CREATE TABLE shop.tmp_paid STORED AS ORC AS
SELECT o.order_id, o.customer_id, o.store_id,
       CASE WHEN o.currency = 'EUR' THEN o.amount ELSE o.amount * o.rate END AS amount
FROM shop.orders o
WHERE o.day = '${day}'
  AND o.status IN ('paid', 'shipped', 'delivered')
  AND coalesce(o.is_test, false) = false;

WITH by_store AS (
  SELECT p.store_id,
         CASE WHEN datediff('${day}', c.first_order) < 30 THEN 'new'
              WHEN c.orders >= 10 THEN 'loyal'
              ELSE 'other' END AS segment,
         count(DISTINCT p.customer_id) AS buyers,
         sum(p.amount) AS amount
  FROM shop.tmp_paid p
  LEFT JOIN shop.customers c ON c.customer_id = p.customer_id
  GROUP BY p.store_id,
           CASE WHEN datediff('${day}', c.first_order) < 30 THEN 'new'
                WHEN c.orders >= 10 THEN 'loyal'
                ELSE 'other' END
)
INSERT OVERWRITE TABLE shop.revenue PARTITION (country)
SELECT b.store_id, s.city, b.segment, b.buyers, cast(b.amount AS DECIMAL(18, 2)) AS amount,
       rank() OVER (PARTITION BY s.city ORDER BY b.amount DESC) AS city_rank,
       s.country
FROM by_store b
JOIN shop.stores s ON s.store_id = b.store_id
WHERE b.amount > 0;

DROP TABLE shop.tmp_paid;
