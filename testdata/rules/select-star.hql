-- case a wide table through a join
CREATE TABLE wide (a int, b int, c int, d int, e int, f int, g int, h int, i int, j int, k int, l int, m int, n int, o int, p int, q int, r int, s int, t int) STORED AS ORC;
SELECT w.* FROM wide w JOIN other o ON w.a = o.a; -- want info "all 20 columns of wide"
-- case nothing to gain
CREATE TABLE wide (a int, b int, c int, d int, e int, f int, g int, h int, i int, j int, k int, l int, m int, n int, o int, p int, q int, r int, s int, t int) STORED AS ORC;
CREATE TABLE lines (a int, b int, c int, d int, e int, f int, g int, h int, i int, j int, k int, l int, m int, n int, o int, p int, q int, r int, s int, t int) STORED AS TEXTFILE;
CREATE TABLE narrow (a int, b int) STORED AS ORC;
SELECT * FROM lines ORDER BY a;
SELECT * FROM narrow ORDER BY a;
SELECT * FROM wide WHERE a = 1;
SELECT x.b FROM (SELECT * FROM wide) x JOIN narrow y ON x.a = y.a;
SELECT a FROM narrow y WHERE EXISTS (SELECT * FROM wide w WHERE w.a = y.a);
INSERT INTO lines SELECT * FROM wide ORDER BY a;
