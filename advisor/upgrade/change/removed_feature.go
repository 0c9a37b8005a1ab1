package change

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// RemovedFeature reports two kinds of failure that the compiler's checks leave to it: those with an edit that
// suits both clusters, and those that only a vendor's build has.
var RemovedFeature = analysis.Rule{
	ID: "removed-feature", OnMove: true, Category: analysis.Fails, Harm: analysis.Certain,
	Summary: "A name, setting or statement that the new cluster rejects",
	Check: onBothSides(func(s sides) {
		s.checkReservedWords()
		s.checkDottedNames()
		s.checkStrictCasts()
		s.checkUnions()
		switch node := s.Node.(type) {
		case *ast.Set:
			s.checkRemovedSetting(node)
		case *ast.CreateTable:
			s.checkManagedLocation(node)
			s.checkMovedClasses(node.Format)
		case *ast.Truncate:
			s.checkTruncate(node)
		case *ast.AlterTable:
			s.checkConcatenate(node)
			s.checkMovedClasses(node.Format)
		}
	}),
}

// tuningPrefixes start the names of removed settings that only tuned something, and never changed a row.
var tuningPrefixes = []string{
	"hive.stats.", "hive.spark.", "hive.merge.", "hive.index.", "hive.optimize.index.", "hive.hwi.", "hive.llap.",
	"hive.vectorized.", "hive.mapjoin.", "hive.hashtable.", "hive.orc.cache.", "hive.limit.query.max.table.partition",
}

// checkRemovedSetting reports a removed setting that can simply be deleted. unknown-setting reports the others.
func (s sides) checkRemovedSetting(set *ast.Set) {
	name, assigns := session.KeyOf(set)
	from := s.from.Profile()
	if !assigns || s.Verdicts()[s.to.Profile()] != session.RejectedKey || s.Verdicts()[from].Aborts() {
		return
	}
	var why string
	switch {
	case s.Verdicts()[from] == session.Tolerated:
		why = s.oldName() + " does not read it either"
	case strings.EqualFold(s.from.Get(name).Value, set.Value) && !s.from.Get(name).InScript():
		why = "On " + s.oldName() + " it has this value already"
	case slices.ContainsFunc(tuningPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
		why = "It changes no rows on " + s.oldName()
	default:
		return
	}
	f := analysis.Finding{
		Span: set.KeySpan, Subject: name, Cause: "a setting that is gone: " + name,
		Message: s.newName() + " has no setting " + name + ", and stops the script here. " + why + ", so delete it.",
		Options: []analysis.Option{{Title: "delete the set command", Safe: true, Edits: []source.Edit{s.Delete()}}},
	}
	if !s.to.Profile().KnowsEveryKey() {
		f.Assumes = analysis.Release
	}
	s.Report(f)
}

// checkManagedLocation follows Cloudera's page "LOCATION and MANAGEDLOCATION clauses".
func (s sides) checkManagedLocation(create *ast.CreateTable) {
	if create.Location == nil || !isManaged(create) || !s.gains(isClouderaHive3) || !makesTransactional(s.to) {
		return
	}
	s.Report(analysis.Finding{
		Span: create.Location.Span(), Subject: "location", Cause: "a LOCATION on a managed table", Assumes: analysis.Cluster,
		Message: s.newName() + " keeps managed tables in its own warehouse folder, and rejects a LOCATION elsewhere. Make the table external, or drop the LOCATION.",
		Options: s.asExternal(create),
	})
}

// checkTruncate follows Cloudera's page "TRUNCATE TABLE on an external table". No Apache release before 4.0 allows it.
func (s sides) checkTruncate(truncate *ast.Truncate) {
	table := s.findTable(truncate.Table)
	if table == nil || table.External != catalog.Yes || strings.EqualFold(table.Properties[purge], "true") || !s.gains(isClouderaHive3) {
		return
	}
	s.Report(relyingOn(table, analysis.Finding{
		Span: truncate.Table.Span(), Subject: "truncate", Cause: "TRUNCATE of an external table",
		Message: s.newName() + " rejects TRUNCATE of an external table unless the table has the property '" + purge +
			"'='true'. With that property, DROP TABLE deletes the files too. Set it, or overwrite the table with no rows.",
	}))
}

func (s sides) checkConcatenate(alter *ast.AlterTable) {
	if alter.Action != ast.Concatenate {
		return
	}
	refuses := func(s session.Session) bool {
		return s.Version() >= hive.V31 && !s.On("hive.concatenate.external.table")
	}
	if table := s.findTable(alter.Table); table != nil && table.External == catalog.Yes && s.gains(refuses) {
		s.Report(relyingOn(table, analysis.Finding{
			Span: alter.Table.Span(), Subject: "concatenate", Cause: "CONCATENATE of an external table",
			Message: s.newName() + " concatenates only managed tables. Merge the files with INSERT OVERWRITE instead.",
		}))
	}
}

// movedClasses are the SerDes and file formats that a release no longer has under their old names.
var movedClasses = map[string]struct {
	goneIn hive.Version
	now    string
}{
	"org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe": {hive.V40, "org.apache.hadoop.hive.serde2.MultiDelimitSerDe"},
}

func (s sides) checkMovedClasses(format ast.Format) {
	for _, class := range []*ast.Literal{format.SerDe, format.InputFormat, format.OutputFormat} {
		if class == nil {
			continue
		}
		if moved, ok := movedClasses[class.Value]; ok && s.gains(since(moved.goneIn)) {
			s.Report(analysis.Finding{
				Span: class.Span(), Subject: class.Value, Cause: "a class that has moved: " + class.Value, Assumes: analysis.Cluster,
				Message: s.newName() + " has this class under the name " + moved.now + ". Change it at the move, also in the tables that exist.",
			})
		}
	}
}
