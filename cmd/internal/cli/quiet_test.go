package cli_test

import "testing"

func TestAnotherEnginesFileGetsOnlyTips(t *testing.T) {
	inFolder(t, "a.sql", "-- spark-sql -f a.sql\nSELECT a FROM (SELECT 1 AS a);\nset day=1;\nSELECT ${day};\n")
	invoke(t, "a.sql", "--fail-on", "warning").is(0, "no warnings", "2 of 3 statements analysed")
	invoke(t, "a.sql", "--min-severity", "info").is(0, "info  syntax-error", "seems meant for Spark SQL")
	inFolder(t, "b.sql", "CACHE TABLE c AS SELECT /*+ COALESCE(1) */ 1;\n")
	invoke(t, "b.sql").is(0, "Not read as HiveQL: b.sql.", "1 file not read")
}

func TestStaleDDLGivesOneWarningInAScript(t *testing.T) {
	inFolder(t, "ddl.hql", "CREATE TABLE shop.orders (id int);\n",
		"load.hql", "INSERT INTO shop.orders SELECT 1, 2;\nINSERT INTO shop.orders SELECT 3, 4;\nSELECT total FROM shop.orders;\n")
	invoke(t, ".").is(0, "load.hql:1:1  warning  insert-shape", "1 warning in 2 files", "2 info findings hidden")
}
