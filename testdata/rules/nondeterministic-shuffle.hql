-- case distributing
INSERT OVERWRITE TABLE u SELECT a, b AS c FROM t DISTRIBUTE BY rand(); -- want warning "lost or repeated" option "^safe"
INSERT OVERWRITE TABLE u SELECT a, b FROM t DISTRIBUTE BY cast(rand() * 10 AS int); -- want warning "rand"
INSERT OVERWRITE TABLE u SELECT a, b FROM t DISTRIBUTE BY rand(7); -- want info "seeded"
-- fixed
INSERT OVERWRITE TABLE u SELECT a, b AS c FROM t DISTRIBUTE BY hash(a, c);
INSERT OVERWRITE TABLE u SELECT a, b FROM t DISTRIBUTE BY pmod(hash(a, b), 10);
INSERT OVERWRITE TABLE u SELECT a, b FROM t DISTRIBUTE BY hash(a, b);
-- case through an alias
SELECT salt, count(*) FROM (SELECT floor(rand() * 9) AS salt FROM t) s GROUP BY salt; -- want warning "group key"
SELECT 1 FROM (SELECT concat(a, rand()) AS k FROM t) s JOIN u ON s.k = u.k; -- want warning "join key"
-- case skewindata is reported once, on its set
set hive.groupby.skewindata=true; -- want warning "at random"
CREATE TABLE d AS SELECT DISTINCT a FROM s;
SELECT a, count(*) FROM s GROUP BY a;
-- fixed
set hive.groupby.skewindata=false;
CREATE TABLE d AS SELECT DISTINCT a FROM s;
SELECT a, count(*) FROM s GROUP BY a;
-- case near misses
SELECT a, rand() FROM t DISTRIBUTE BY a;
SELECT * FROM t DISTRIBUTE BY rand() SORT BY rand() LIMIT 100;
SELECT 1 FROM t LEFT JOIN u ON CASE WHEN t.k IS NULL THEN concat('x', rand()) ELSE t.k END = u.k;
set hive.groupby.skewindata=true;
SELECT count(*) FROM t;
SELECT a, count(DISTINCT b) FROM t GROUP BY a;
