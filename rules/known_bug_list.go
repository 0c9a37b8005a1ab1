package rules

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
)

const (
	vectorizedReduce = "hive.vectorized.execution.reduce.enabled"
	vectorizedWindow = "hive.vectorized.execution.ptf.enabled"
	antiJoins        = "hive.auto.convert.anti.join"
)

// releaseBugs lists only what testdata/oracle/wrong/bugs.hql reproduces.
var releaseBugs = []releaseBug{
	{
		ticket: "HIVE-29176", releases: []hive.Version{hive.V40}, needs: []string{antiJoins, key.CBO},
		trigger: nullTestOfOtherColumn,
		harm:    "takes this test for a search of the unmatched rows, and loses the matched ones in which the column is NULL",
	},
	{
		ticket: "HIVE-29175", releases: []hive.Version{hive.V40}, needs: []string{antiJoins, key.CBO},
		trigger: keptSideTestInAntiJoin,
		harm:    "drops the rows that fail this test, although they have no match and belong in the result",
	},
	{
		ticket: "HIVE-21304", releases: []hive.Version{hive.V31},
		trigger: joinOfTwoBucketingVersions,
		harm:    "shuffles the sides of this join by different hashes, because their tables differ in bucketing_version, and so loses matches",
		advice:  "Give the tables one bucketing_version, and write a bucketed table again after you change it.",
	},
	{
		ticket: "HIVE-21304", releases: []hive.Version{hive.V31}, engine: session.MR,
		trigger: joinOfTableWithJoinedRows, bySize: true,
		harm:   "shuffles the result of a join or a UNION by the old hash and a table of bucketing_version 2 by the new, so this join loses matches",
		advice: "Give the tables 'bucketing_version'='1', or store the first result in a table before you join it.",
	},
	{
		ticket: "HIVE-21189", releases: []hive.Version{hive.V31}, engine: session.Tez,
		needs:   []string{"hive.merge.nway.joins", "hive.mapjoin.hybridgrace.hashtable", key.AutoConvertJoin},
		trigger: mapJoinOfInnerAndOuter, bySize: true,
		harm: "merges this LEFT JOIN and an inner join on the same key into one map join, which drops the rows without a match",
	},
	{
		ticket: "HIVE-21915", releases: []hive.Version{hive.V23, hive.V31}, engine: session.Tez,
		trigger: writeOfExplodedUnion,
		harm:    "writes no rows, or fails to compile, when a LATERAL VIEW stands between a UNION ALL and the target", advice: "Add DISTRIBUTE BY.",
	},
	{
		ticket: "HIVE-27876", releases: []hive.Version{hive.V23, hive.V31}, needs: []string{"hive.map.groupby.sorted"},
		trigger: groupsBySortedBuckets,
		harm:    "groups each file of this sorted table by itself, so once a bucket has two files a group comes out twice",
	},
	{
		ticket: "HIVE-22903", releases: []hive.Version{hive.V31}, engine: session.Tez, needs: []string{vectorizedWindow, key.Vectorization, vectorizedReduce},
		trigger: unorderedRowNumber, dormant: partitionsMayBeSmall,
		harm: "starts row_number again after every 1,024 rows of a window without an order",
	},
	{
		ticket: "HIVE-24245", releases: []hive.Version{hive.V31}, engine: session.Tez, needs: []string{vectorizedWindow, key.Vectorization, vectorizedReduce},
		trigger: distinctOverWindow,
		harm:    "ignores DISTINCT in a window function",
	},
	{
		ticket: "HIVE-22164", releases: []hive.Version{hive.V31}, engine: session.Tez, needs: []string{key.Vectorization},
		trigger: limitWithOffset,
		harm:    "gives the wrong rows for a LIMIT with an offset",
	},
	{
		ticket: "HIVE-25498", releases: []hive.Version{hive.V31}, engine: session.Tez, needs: []string{"hive.optimize.distinct.rewrite", key.CBO},
		trigger: manyDistinctCounts,
		harm:    "gives 0 for count(DISTINCT) when a query has more than 31 of them",
	},
	{
		ticket: "HIVE-23954", releases: []hive.Version{hive.V31, hive.V40}, engine: session.Tez,
		needs:   []string{key.CountDistinct, key.ReduceDeduplication},
		trigger: countBesideDistinctCount, dormant: keepsSingleReducersApart,
		harm: "counts the distinct values instead of the rows for a count beside a count(DISTINCT)",
	},
	{
		ticket: "HIVE-21685", releases: []hive.Version{hive.V23, hive.V31}, needs: []string{"hive.optimize.point.lookup", key.CBO},
		trigger: disjointLists,
		harm:    "drops two IN lists of one column that have no value in common, and so keeps every row instead of none",
	},
	{
		ticket: "HIVE-24817", releases: []hive.Version{hive.V31},
		trigger: textInNumberExclusion,
		harm:    "keeps no row when NOT IN compares a number with a text that is not a number", advice: "Remove that text from the list.",
	},
	{
		ticket: "HIVE-24199", releases: []hive.Version{hive.V12, hive.V23, hive.V31},
		trigger: limitInExists,
		harm:    "applies this LIMIT to the whole subquery and not for each outer row, so EXISTS misses matches", advice: "Remove the LIMIT.",
	},
	{
		ticket: "HIVE-17148", releases: []hive.Version{hive.V23}, needs: []string{key.CBO},
		trigger: joinKeyThatReplacesNull,
		harm:    "drops the rows with a NULL in this join key's columns before the key can replace it",
	},
	{
		ticket: "HIVE-19889", releases: []hive.Version{hive.V23}, needs: []string{key.CBO},
		trigger: filterOnRandomColumn,
		harm:    "draws this random value once for the filter and again for the result",
	},
	{
		ticket: "HIVE-19032", releases: []hive.Version{hive.V23}, engine: session.Tez, needs: []string{key.Vectorization, vectorizedReduce},
		trigger: distinctAggregateInUnion, dormant: rewritesDistinctCounts, category: analysis.Fails,
		harm: "fails to vectorize an aggregate with DISTINCT in a branch of a UNION, and rejects the query",
	},
	{
		ticket: "HIVE-27480", releases: []hive.Version{hive.V23},
		trigger: unorderedOffsetInSubquery,
		harm:    "skips this offset twice, and so gives too few rows", advice: "Add ORDER BY.",
	},
	{
		ticket: "HIVE-22513", releases: []hive.Version{hive.V12}, withoutCBO: []hive.Version{hive.V23, hive.V31},
		needs:   []string{"hive.optimize.constant.propagation"},
		trigger: castEqualToConstant,
		harm:    "takes the column inside this cast to equal the constant, and puts that in the column's place",
	},
	{
		ticket: "HIVE-19653", releases: []hive.Version{hive.V12}, withoutCBO: []hive.Version{hive.V23, hive.V31},
		needs:   []string{key.Pushdown},
		trigger: filterOnGroupingSetKey,
		harm:    "applies this test before it forms the grouping sets, so their subtotals are wrong or pass it wrongly",
	},
	{
		ticket: "HIVE-12590", releases: []hive.Version{hive.V12},
		trigger: aggregatesDifferingInCase,
		harm:    "takes two aggregates for one when their strings differ only in letter case", advice: "Compute their arguments in a subquery.",
	},
	{
		ticket: "HIVE-15680", releases: []hive.Version{hive.V12, hive.V23}, engine: session.MR, needs: []string{"hive.optimize.index.filter"},
		trigger: orcTableFilteredTwice,
		harm:    "reads an ORC table that a query names twice with the filter of only one, and loses the other's rows",
	},
}

// keepsSingleReducersApart holds by default. Only a cluster that is tuned for short queries lowers the setting to 1.
func keepsSingleReducersApart(p *analysis.Pass) string {
	const setting = "hive.optimize.reducededuplication.min.reducer"
	if least, known := p.Session.Int(setting); known && least <= 1 {
		return ""
	}
	return "It happens only where the cluster sets " + setting + " to 1."
}

// rewritesDistinctCounts reports that the cost-based optimizer makes a second GROUP BY of each count(DISTINCT), as it
// does where there is no other aggregate.
func rewritesDistinctCounts(p *analysis.Pass) string {
	for group := range operators[*query.Aggregate](p) {
		if group.HasDistinctCall() && (p.Session.Off(key.CBO) || slices.ContainsFunc(group.Calls, func(call *query.Expr) bool { return !isDistinctCount(call) })) {
			return ""
		}
	}
	return "It happens only where the cost-based optimizer is off, or gives up on the query."
}

// partitionsMayBeSmall holds when every unordered window has a real PARTITION BY key, which mostly has few rows.
func partitionsMayBeSmall(p *analysis.Pass) string {
	for window := range operators[*query.Window](p) {
		if len(window.Order) == 0 && !slices.ContainsFunc(window.Partition, func(key *query.Expr) bool { return !key.Constant() }) {
			return ""
		}
	}
	return "It matters only where a partition has that many rows."
}
