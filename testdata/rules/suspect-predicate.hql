-- case never true
SELECT 1 FROM t WHERE a = 1 AND b = 2 AND a = 2; -- want warning "No value of a"
SELECT 1 FROM t WHERE d BETWEEN '2024-02-01' AND '2024-01-01'; -- want warning "No value of d"
SELECT 1 FROM t WHERE a > 5 AND a <= 5; -- want warning "No value of a"
SELECT 1 FROM t WHERE s = 'open' AND s = 'closed'; -- want warning "No value of s"
-- case always true
SELECT 1 FROM t WHERE s <> 'open' OR s <> 'closed'; -- want warning "every s"
SELECT 1 FROM t JOIN u ON t.id = u.id AND T.k = t.K; -- want warning "t.k with itself"
-- case dates: --hivevar day=2024-01-31
SELECT 1 FROM t WHERE d = 2024-01-31; -- want warning "gives 1992"
SELECT 1 FROM t WHERE d >= ${day}; -- want warning "gives 1992"
-- fixed
SELECT 1 FROM t WHERE d = '2024-01-31';
SELECT 1 FROM t WHERE d >= '${day}';
-- case arbitrary rows
INSERT OVERWRITE TABLE u SELECT * FROM t LIMIT 100; -- want info "which rows"
-- case near misses: --hivevar from=5 --hivevar to=1
SELECT 1 FROM t WHERE 1 = 1 AND a >= 5 AND a <= 5 AND (b = 1 OR b = 2);
CREATE TABLE c AS SELECT * FROM t WHERE 1 = 0;
SELECT 1 FROM t WHERE a = '1' AND a = '01' AND b BETWEEN '9' AND '10' AND c NOT BETWEEN 9 AND 1;
SELECT 1 FROM t WHERE a BETWEEN ${from} AND ${to} AND d = '${x}' AND d = '${y}';
SELECT 1 FROM t WHERE ts >= '2024-01-01 00:00:00' AND ts <= '2024-01-01';
SELECT 1 FROM t JOIN u ON t.id = u.id WHERE t.a = 1 AND u.a = 2 AND n = 100-10-5;
INSERT OVERWRITE TABLE u SELECT * FROM t ORDER BY a LIMIT 100;
SELECT * FROM t LIMIT 100;
