package hive

import "strings"

// Varies reports whether a release's compiler treats the function as nondeterministic, as it does rand.
// It neither folds such a call nor moves a filter past it.
func (f *Function) Varies(v Version) bool { return f != nil && f.varies.has(v) }

// RunsJava reports a function that calls whichever Java method its arguments name.
func (f *Function) RunsJava() bool {
	return f != nil && (f.Usual == "reflect" || f.Usual == "reflect2")
}

// Ranks reports a window function that takes no argument and gives equal rows equal results.
func (f *Function) Ranks() bool {
	return f != nil && (f.Name == "rank" || f.Name == "dense_rank" || f.Name == "percent_rank" || f.Name == "cume_dist")
}

// IgnoresFrame reports a window function that always sees its whole partition.
func (f *Function) IgnoresFrame() bool {
	return f.Ranks() || f != nil && (f.Name == "row_number" || f.Name == "ntile" || f.Name == "lag" || f.Name == "lead")
}

// Repeatable reports that the same arguments, or the same rows in any order, give the same result. Hive's own flag
// for determinism is not enough: it ignores the order of an aggregate's rows, and functions that read files or the cluster.
func (f *Function) Repeatable() bool {
	if f == nil || f.Kind == Window || f.Kind == Partitioned || f.RunsJava() || strings.HasPrefix(f.Name, "ds_") {
		return false
	}
	switch f.Name {
	case "collect_list", "collect_set", "context_ngrams", "ngrams", "histogram_numeric", "percentile_approx",
		"ewah_bitmap", "st_aggr_union", "st_aggr_convexhull": // these depend on the order of rows
		return false
	case "in_file", "get_splits", "get_llap_splits", "get_sql_schema", "current_groups", "restrict_information_schema", "bucket_number":
		return false
	case "cardinality_violation", "enforce_constraint", "sq_count_check", "validate_acid_sort_order",
		"exception_in_vertex_udf", "exception_in_vertex_udaf": // their purpose is to fail
		return false
	}
	return !f.Varies(V42)
}
