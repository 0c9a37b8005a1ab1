package rules

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/advisor/query"
	"hadvise/advisor/session/key"
	"hadvise/advisor/stats"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// Below this, the format makes a difference of seconds.
var largeText = analysis.Threshold{Name: "min-size", Default: 10 << 30, Bytes: true}

var largeTextTable = analysis.Rule{
	ID:         "large-text-table",
	Summary:    "A large table that the script builds is stored as plain text, because it has no STORED AS",
	Category:   analysis.Slow,
	Harm:       analysis.Certain,
	Thresholds: []analysis.Threshold{largeText},
	Check:      checkTextCTAS,
	Track:      trackTextTables,
}

func checkTextCTAS(p *analysis.Pass) {
	create, ok := p.Node.(*ast.CreateTable)
	if !ok || p.Query == nil || !defaultsToText(p, create) || p.Session.On(key.CompressOutput) || mayBeExport(p, create) {
		return
	}
	for _, w := range plannedWrites(p) {
		if w.Bytes.Known && w.Bytes.Expected >= scaledToReducerSize(p, largeText) {
			p.Report(textTableFinding(p, p.Statement, w.Bytes))
		}
	}
}

// mayBeExport reports a table that may be text on purpose: one created without a query, or a permanent one
// selected from text tables alone. Such a table is reported only once the script itself reads it.
func mayBeExport(p *analysis.Pass, create *ast.CreateTable) bool {
	return p.Query == nil || !create.Temporary && !slices.ContainsFunc(p.Query.Reads, func(read *query.Read) bool {
		return !isPlainText(p, read)
	})
}

func isPlainText(p *analysis.Pass, read *query.Read) bool {
	return stats.IsPacked(catalog.SchemaOf(read.Scan.Table), p.Session) == catalog.No
}

// trackTextTables reports a large text table that may be an export, once the script reads it.
func trackTextTables() func(*analysis.Pass) {
	created, written := map[catalog.Name]*analysis.Statement{}, map[catalog.Name]estimate.Estimate{}
	return func(p *analysis.Pass) {
		nameOf := func(name *ast.TableName) catalog.Name {
			return catalog.NewName(name.Database, name.Name).In(p.Session.Database())
		}
		switch node := p.Node.(type) {
		case *ast.CreateTable:
			name := nameOf(node.Name)
			delete(created, name)
			if delete(written, name); !node.IfNotExists && p.Via == nil && defaultsToText(p, node) && mayBeExport(p, node) {
				created[name] = p.Statement
			}
		case *ast.Load:
			delete(created, nameOf(node.Table)) // the format has to be that of the files
		}
		if p.Query == nil || len(created) == 0 {
			return
		}
		for _, read := range p.Query.Reads {
			name := read.Scan.Key
			if create := created[name]; create != nil && create.File == p.File && isPlainText(p, read) && written[name].Expected >= max(scaledToReducerSize(p, largeText), 1) {
				p.Report(textTableFinding(p, create, written[name]))
				delete(created, name)
			}
		}
		for _, w := range plannedWrites(p) {
			if name := w.Sink.Key; created[name] != nil && !p.Session.On(key.CompressOutput) && w.Bytes.Expected > written[name].Expected {
				written[name] = w.Bytes
			}
		}
	}
}

// defaultsToText reports a managed table that says nothing of its files, and so gets Hive's default of text.
// Any word about them shows that the author chose, perhaps for another reader.
func defaultsToText(p *analysis.Pass, create *ast.CreateTable) bool {
	f := create.Format
	chosen := f.StoredAs != nil || f.InputFormat != nil || f.StoredBy != nil || f.SerDe != nil || f.Delimited ||
		create.External || create.Location != nil || create.Like != nil || create.LikeFile != nil || create.Transactional || len(create.Holes) > 0
	return !chosen && stats.IsPacked(&catalog.Schema{DefaultFormat: true}, p.Session) == catalog.No
}

func textTableFinding(p *analysis.Pass, statement *analysis.Statement, size estimate.Estimate) analysis.Finding {
	create := statement.Node.(*ast.CreateTable)
	name := catalog.NewName(create.Name.Database, create.Name.Name).String()
	finding := analysis.Finding{
		Span: create.Name.Span(), Subject: name, Saves: plan.Work{Spread: size.Expected},
		Message: fmt.Sprintf("%s has no STORED AS, so Hive writes an expected %s of uncompressed text, and each reader parses all of it. "+
			"ORC takes a fraction of that, and lets a reader skip columns.", name, estimate.Size(size.Expected)),
	}
	if edit, ok := addFormat(statement, create, "STORED AS ORC"); ok {
		finding.Options = []analysis.Option{{Title: "STORED AS ORC", Edits: []source.Edit{edit}, Risk: "whatever reads or loads the files as text then breaks"}}
	}
	return assumingDefault(finding, p.Session, "hive.default.fileformat")
}

var (
	beforeProperties = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\btblproperties\s*\(\s*$`) })
	beforeQuery      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\bas[\s(]*(?:--.*\s[\s(]*)*$`) })
)

// addFormat puts the clause where the grammar wants it: after the others, but before TBLPROPERTIES and AS.
func addFormat(statement *analysis.Statement, create *ast.CreateTable, clause string) (source.Edit, bool) {
	gap, keyword := source.Span{Start: create.Name.Span().End}, beforeQuery
	switch {
	case len(create.Properties) > 0:
		gap.End, keyword = create.Properties[0].Span().Start, beforeProperties
	case create.As != nil:
		gap.End = create.As.Span().Start
	default:
		return source.Insert(create.Span().End, " "+clause), true
	}
	if gap.End < gap.Start {
		return source.Edit{}, false
	}
	at := keyword().FindStringIndex(statement.File.Slice(gap))
	if at == nil {
		return source.Edit{}, false
	}
	return source.Insert(gap.Start+at[0], clause+" "), true
}
