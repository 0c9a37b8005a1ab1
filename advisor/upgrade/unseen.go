package upgrade

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
)

// unseen lists what can go wrong in a move although no script shows it.
func unseen(from session.Profile, move analysis.Move) []string {
	list := []string{
		"Values in your tables: malformed dates and numbers, dates before 1582, and timestamps in old Parquet, ORC or Avro files.",
		"Tables as they stand in the metastore: which become external or transactional, their folders, constraints and stored views.",
		"Your own functions, SerDes and TRANSFORM scripts, and the jars and the Java that they need.",
		"The cluster: its own settings, those that it lets a script change, permissions, locks and logging.",
		"Other programs, such as Spark, Impala, Pig or a parser of the client's output, and SQL that is built at run time.",
		"Types of columns whose tables have no DDL here or in a catalog. Many checks of values need them.",
	}
	if from.IsVendor() || move.To.IsVendor() {
		list = append(list, "A vendor's own patches. Its profile was read from its source or manual, and not run.")
	}
	return list
}
