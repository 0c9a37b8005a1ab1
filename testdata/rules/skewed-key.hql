-- case a declared hot key: --size t=100GiB --size u=20GiB
CREATE TABLE t (k INT, v INT) SKEWED BY (k) ON (0);
SELECT t.v FROM t JOIN u ON t.k = u.k; -- want warning "SKEWED BY k"
SELECT rank() OVER (PARTITION BY k ORDER BY v) FROM t; -- want warning "SKEWED BY k"
SELECT k, count(*) FROM t GROUP BY k;
SELECT t.v FROM t JOIN u ON t.k = u.k AND t.v = u.v;
-- case a constant for NULL: --size t=100GiB --size u=20GiB
SELECT t.v FROM t LEFT JOIN u ON coalesce(t.k, 0) = u.k; -- want warning "every NULL key"
SELECT t.v FROM t LEFT JOIN u ON coalesce(t.k, t.j) = u.k;
-- case 2 TiB into 10 partitions: --profile hive-2.3 --size t=2TiB --size u=0,partitions=10
set hive.exec.dynamic.partition.mode=nonstrict;
INSERT OVERWRITE TABLE u PARTITION (day) SELECT * FROM t DISTRIBUTE BY day; -- want warning "one reducer"
-- case a map join: --size t=100GiB --size u=1MiB
SELECT t.v FROM t LEFT JOIN u ON coalesce(t.k, 0) = u.k;
-- case no sizes
SELECT t.v FROM t LEFT JOIN u ON coalesce(t.k, 0) = u.k;
