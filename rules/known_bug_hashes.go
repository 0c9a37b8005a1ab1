package rules

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/plan"
	"hadvise/advisor/query"
	"hadvise/sqlsets/source"
)

// rowHash is the hash function by which Hive 3.1 sends the rows of one side of a join to the reducers. Each operator
// inherits it from its input, except that a join or a union falls back to the old hash.
type rowHash uint8

const (
	unknownHash rowHash = iota
	oldHash
	newHash
	// fallbackHash is the old hash after a join or a union.
	fallbackHash
)

func hashOf(op query.Op) rowHash {
	const furthest = 100 // keeps a huge statement linear
	for range furthest {
		switch op := op.(type) {
		case *query.Scan:
			return hashOfTable(op.Table)
		case *query.Join, *query.SetOp:
			return fallbackHash
		case *query.Values, *query.LateralView:
			return unknownHash
		}
		op = op.Info().Input()
	}
	return unknownHash
}

func hashOfTable(table *catalog.Table) rowHash {
	switch schema := catalog.SchemaOf(table); schema.Properties["bucketing_version"] {
	case "1":
		return oldHash
	case "2":
		return newHash
	case "":
		if schema.Origin == catalog.FromScript { // an older release may have created any other
			return newHash
		}
	}
	return unknownHash
}

func joinOfTwoBucketingVersions(p *analysis.Pass) (source.Span, bool) {
	return shuffleJoinOf(p, oldHash, newHash)
}

func joinOfTableWithJoinedRows(p *analysis.Pass) (source.Span, bool) {
	return shuffleJoinOf(p, fallbackHash, newHash)
}

// shuffleJoinOf finds a join that may run on several reducers, and has a side with each of two hashes.
func shuffleJoinOf(p *analysis.Pass, one, other rowHash) (source.Span, bool) {
	for _, stage := range p.Plan.Stages {
		for _, join := range stage.Joins {
			if join.Method != plan.ShuffleJoin || join.Cross || len(join.Ops) == 0 || stage.Reducers.Known && stage.Reducers.Max <= 1 {
				continue
			}
			if hashes := hashesOf(join.Ops); slices.Contains(hashes, one) && slices.Contains(hashes, other) {
				return join.Ops[len(join.Ops)-1].Span, true
			}
		}
	}
	return source.Span{}, false
}

// hashesOf returns the hash of each side of the joins that Hive merges into one.
func hashesOf(merged []*query.Join) (hashes []rowHash) {
	inside := make(map[query.Op]bool, len(merged))
	for _, join := range merged {
		inside[join] = true
	}
	for _, join := range merged {
		for _, input := range join.Inputs {
			if !inside[input] {
				hashes = append(hashes, hashOf(input))
			}
		}
	}
	return hashes
}
