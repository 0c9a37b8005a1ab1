-- case gzip: --catalog catalogs/tuning.yaml
SELECT k, count(*) FROM one_gzip GROUP BY k; -- want warning "all 5 GiB of /one_gzip/all.gz.*gzip-compressed"
-- case a header: --profile hive-2.3 --engine tez --size t=9GiB,files=1
CREATE TABLE t (k int) TBLPROPERTIES ('skip.header.line.count'='1');
SELECT k, count(*) FROM t GROUP BY k; -- want warning "skips header"
-- case Hive 4 cuts past a header: --profile hive-4.0 --engine tez --size t=9GiB,files=1
CREATE TABLE t (k int) TBLPROPERTIES ('skip.header.line.count'='1');
SELECT k, count(*) FROM t GROUP BY k;
-- case the number of files is unknown: --profile hive-2.3 --engine tez --size t=9GiB
CREATE TABLE t (k int) TBLPROPERTIES ('skip.header.line.count'='1');
SELECT k, count(*) FROM t GROUP BY k;
-- case bzip2, ORC and a small file: --catalog catalogs/tuning.yaml
SELECT k, count(*) FROM one_bzip GROUP BY k;
SELECT k, count(*) FROM packed_orc GROUP BY k;
SELECT k, count(*) FROM small_gzip GROUP BY k;
