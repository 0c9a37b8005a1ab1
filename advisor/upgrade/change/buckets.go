package change

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/sqlsets/ast"
)

// Buckets covers the Murmur hash that Hive 3 brought, as bucketing_version 2.
var Buckets = analysis.Rule{
	ID: "changed-buckets", OnMove: true, Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A new table or a sample whose rows fall into other buckets",
	Check: onBothSides(func(s sides) {
		if !s.differs(since(hive.V30)) {
			return
		}
		for _, node := range s.Nodes() {
			switch node := node.(type) {
			case *ast.CreateTable:
				if node.Buckets != nil && node.Buckets.Count != 1 && tableProperty(node, "bucketing_version") == nil {
					s.reportDifference(newBuckets, node.Buckets.Span(), analysis.Finding{Harm: analysis.Harmless})
				}
			case *ast.Sample:
				if node.Kind == ast.SampleBucket && node.OutOf != 1 && !samplesAtRandom(node) {
					s.reportDifference(sampledBuckets, node.Span(), analysis.Finding{})
				}
			}
		}
	}),
}

var (
	newBuckets = difference{
		cause: "the hash of a new bucketed table", isNew: since(hive.V30),
		older: "puts rows into buckets by Java's hash", newer: "puts them there by the Murmur hash",
		advice: "That matters if you copy bucket files between the clusters, or if another engine relies on the buckets. Rewrite such a table with INSERT.",
	}
	sampledBuckets = difference{
		cause: "the hash of a sample", isNew: since(hive.V30),
		older: "samples by Java's hash", newer: "samples by the Murmur hash",
		advice: "A table that is created after the move gives another sample. For the same one, filter on pmod(hash(KEY), N).",
	}
)

func samplesAtRandom(sample *ast.Sample) bool {
	if len(sample.On) == 0 {
		return false
	}
	call, ok := sample.On[0].(*ast.Call)
	return ok && call.Name == "rand"
}
