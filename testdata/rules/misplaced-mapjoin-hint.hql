-- case inside the subquery that it names
SELECT a.id FROM loans a LEFT JOIN (SELECT /*+ mapjoin(c) */ * FROM kinds) c ON a.kind = c.kind; -- want warning "joined by the one on line 1.*ignore.mapjoin.hint is on" option "delete the hint"
-- fixed
SELECT a.id FROM loans a LEFT JOIN (SELECT * FROM kinds) c ON a.kind = c.kind;
-- case hints are obeyed: --profile cdh-5 --hiveconf hive.ignore.mapjoin.hint=false
SELECT a.id FROM loans a LEFT JOIN (SELECT /*+ mapjoin(c) */ * FROM kinds) c ON a.kind = c.kind; -- want warning "on line 1.$" option "move the hint"
SELECT /*+ MAPJOIN(kinds) */ a.id FROM loans a JOIN kinds c ON a.kind = c.kind; -- want warning "knows only as c" option "MAPJOIN.c."
-- fixed
SELECT /*+ mapjoin(c) */ a.id FROM loans a LEFT JOIN (SELECT * FROM kinds) c ON a.kind = c.kind;
SELECT /*+ MAPJOIN(c) */ a.id FROM loans a JOIN kinds c ON a.kind = c.kind;
-- case no such input: --engine tez
SELECT /*+ MAPJOIN(x) */ a.id FROM a JOIN b ON a.k = b.k; -- want warning "joins a, b, but nothing named x. Tez ignores"
SELECT /*+ STREAMTABLE(a) */ id FROM a; -- want warning "STREAMTABLE hint does nothing, since its SELECT has no join.$"
-- case well placed
SELECT /*+ MAPJOIN(b, gone) */ a.id FROM a JOIN db.b ON a.k = b.k;
SELECT /*+ MAPJOIN(c) */ a.id FROM a LATERAL VIEW explode(a.ks) e AS k JOIN (SELECT k FROM b) c ON e.k = c.k;
FROM a JOIN b ON a.k = b.k INSERT OVERWRITE TABLE o SELECT /*+ MAPJOIN(b) */ a.id;
SELECT /*+ MAPJOIN(None) */ a.id FROM a JOIN b ON a.k = b.k;
SELECT /*+ REPARTITION(4) */ id FROM a;
-- case a variable may be the name
SELECT /*+ MAPJOIN(b) */ a.id FROM a JOIN ${small} ON a.k = b.k;
