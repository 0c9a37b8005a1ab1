-- case a slip, mended at every call
SELECT lenght(a), lenght(b) FROM t; -- want warning "Did you mean length\?" option "^unsafe: length"
-- fixed
SELECT length(a), length(b) FROM t;
-- case short names
SELECT ssum(a) FROM t; -- want warning "Did you mean sum" option "sum"
SELECT smu(a) FROM t; -- want warning "Did you mean sum" option "sum"
-- case another engine's names
SELECT IFNULL(a, 0) FROM t; -- want warning "from MySQL and Spark SQL; in Hive, use nvl" option "^unsafe: nvl"
SELECT group_concat(a) FROM t; -- want warning "use concat_ws"
-- case a function of a later release: --profile hive-2.3
SELECT array_distinct(a) FROM t; -- want warning "Hive 2.3 has no function array_distinct.*Hive 4.0 is the first release that has it"
-- case under any, a function of some release shows the release
SELECT array_distinct(a), md5(b) FROM t;
-- case a vendor's build may have taken it over: --profile cdp-7
SELECT array_distinct(a) FROM t;
-- case the cluster may have these
SELECT parse_agent(a), util.ifnull(a, b), md5x2(a), to_date2(a), fsplit(a), ${udf}(a) FROM t;
-- case the script's own
CREATE TEMPORARY FUNCTION ifnull AS 'com.example.IfNull';
CREATE FUNCTION util.random AS 'com.example.Random';
CREATE TEMPORARY MACRO len(s string) length(s);
SELECT ifnull(a, 0), util.random(), len(a) FROM t;
-- case the catalog lists the cluster's: --catalog catalogs/functions.yaml
SELECT parse_agent(a), util.parse_agent(a), geo_hash(a) FROM t;
SELECT score(a) FROM t; -- want error "Create it, or pull the catalog again"
SELECT geo_hsah(a) FROM t; -- want error "Did you mean geo_hash" option "geo_hash"
USE web;
SELECT parse_agent(a) FROM t; -- want error "call it as util.parse_agent" option "util.parse_agent"
-- case a file that was not read may create it: --catalog catalogs/functions.yaml
source /etc/hive/udfs.hql;
SELECT score(a) FROM t; -- want warning "a part of the script that was not read"
-- case in a view
CREATE VIEW v AS SELECT now() AS at FROM t; -- want warning "current_timestamp" option "current_timestamp"
