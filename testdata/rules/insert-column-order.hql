-- case swapped columns
CREATE TABLE people (id int, given string, family string) PARTITIONED BY (country string, city string);
INSERT INTO people PARTITION (country = 'fr', city = 'x') SELECT 1, s.family, upper(n) AS given FROM s; -- want warning "its column family gets given, and given gets family"
-- fixed
CREATE TABLE people (id int, given string, family string) PARTITIONED BY (country string, city string);
INSERT INTO people PARTITION (country = 'fr', city = 'x') SELECT 1, upper(n) AS given, s.family FROM s;
-- case the table's order of partitions counts
CREATE TABLE people (id int, given string, family string) PARTITIONED BY (country string, city string);
INSERT INTO people PARTITION (city, country) SELECT id, given, family, city, country FROM s; -- want warning "its column city gets country"
-- case a partition column that is not last, without DDL
INSERT INTO t PARTITION (dt) SELECT dt, id, url FROM s; -- want warning "its column dt gets url"
-- fixed
INSERT INTO t PARTITION (dt) SELECT id, url, dt FROM s;
-- case nothing to go on
CREATE TABLE people (id int, given string, family string) PARTITIONED BY (country string, city string);
INSERT INTO people PARTITION (country = 'fr', city = 'x') (family, given) SELECT family, given FROM s;
INSERT INTO people PARTITION (country = 'fr', city = 'x') SELECT no, first, last FROM s;
INSERT INTO people PARTITION (country = 'fr', city = 'x') SELECT id, family, maiden FROM s;
INSERT INTO people PARTITION (country, city) SELECT * FROM s;
INSERT INTO t PARTITION (dt) SELECT dt, id, dt FROM s;
INSERT INTO t PARTITION (dt) SELECT dt, id, substr(dt, 1, 7) FROM s;
