package change

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// TableType follows Cloudera's page "Understanding CREATE TABLE behavior".
var TableType = analysis.Rule{
	ID: "changed-table-type", OnMove: true, Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A table that becomes transactional, or files put straight into one",
	Check: onBothSides(func(s sides) {
		if !s.gains(makesTransactional) {
			return
		}
		switch node := s.Node.(type) {
		case *ast.CreateTable:
			s.checkPlainCreate(node)
		case *ast.Load:
			s.checkLoad(node)
		case *ast.AlterTable:
			if node.Action == ast.SetLocation || slices.ContainsFunc(node.Partitions, func(p *ast.Partition) bool { return p.Location != nil }) {
				s.checkAdoptedFiles(node.Table)
			}
		case *ast.Admin:
			if node.Kind == "msck" && node.Table() != nil {
				s.checkAdoptedFiles(node.Table())
			}
		case *ast.Command:
			if words := strings.Fields(node.Args); len(words) > 2 && slices.ContainsFunc(words, copiesFiles) {
				s.checkDestination(words[len(words)-1], s.Span)
			}
		case *ast.Insert:
			for _, branch := range node.Branches {
				if target := branch.Target; target != nil && target.Directory != nil && !target.Local {
					s.checkDestination(target.Directory.Value, target.Directory.Span())
				}
			}
		}
	}),
}

const purge = "external.table.purge"

func makesTransactional(s session.Session) bool {
	return slices.ContainsFunc([]string{"hive.create.as.insert.only", "hive.create.as.acid", "metastore.create.as.acid"}, s.On) &&
		!s.On("hive.create.as.external.legacy")
}

func isManaged(create *ast.CreateTable) bool {
	if external := tableProperty(create, "external"); external != nil && strings.EqualFold(external.Value, "true") {
		return false
	}
	return !create.External && !create.Temporary && create.Format.StoredBy == nil && len(create.Holes) == 0
}

func tableProperty(create *ast.CreateTable, name string) *ast.Literal {
	for _, p := range create.Properties {
		if strings.EqualFold(p.Key.Value, name) {
			return p.Value
		}
	}
	return nil
}

func (s sides) checkPlainCreate(create *ast.CreateTable) {
	if !isManaged(create) || create.Transactional || tableProperty(create, "transactional") != nil || create.Location != nil || s.isScratchTable(create.Name) {
		return
	}
	kind := "a transactional table"
	if format := create.Format; format.StoredAs == nil && format.InputFormat == nil && create.Like == nil && s.gains(storesORC) {
		kind = "a transactional ORC table, not a text one"
	}
	s.Report(analysis.Finding{
		Span: create.Name.Span(), Subject: "create", Cause: "a plain CREATE TABLE becomes transactional", Assumes: analysis.Cluster,
		Message: "On " + s.newName() + " this makes " + kind + ", whose files only Hive may read and write. That is fine if no other program does. " +
			"Otherwise make it external, with '" + purge + "'='true' so that DROP TABLE still deletes the files.",
		Options: s.asExternal(create),
	})
}

// isScratchTable reports a table that the script drops again, so that no other program can use it.
func (s sides) isScratchTable(name *ast.TableName) bool {
	const furthest = 200 // keeps a long script linear
	next := s.Next
	for n := 0; next != nil && n < furthest; next, n = next.Next, n+1 {
		if drop, ok := next.Node.(*ast.Drop); ok && drop.Kind == ast.TableObject && drop.Name.String() == name.String() {
			return true
		}
	}
	return false
}

func storesORC(s session.Session) bool {
	return strings.EqualFold(s.Get("hive.default.fileformat.managed").Value, "orc")
}

// asExternal offers the table that Cloudera's own upgrade makes of a managed one.
func (s sides) asExternal(create *ast.CreateTable) []analysis.Option {
	const setting = "'" + purge + "'='true'"
	properties := source.Insert(s.Span.End, " TBLPROPERTIES ("+setting+")")
	switch {
	case create.Managed || create.Transactional:
		return nil
	case len(create.Properties) > 0:
		properties = source.Insert(create.Properties[0].Span().Start, setting+", ")
	case create.As != nil:
		for t := range s.Tokens() {
			if t.Word == "as" && t.Span.End <= create.As.Span().Start {
				properties = source.Insert(t.Span.Start, "TBLPROPERTIES ("+setting+") ")
			}
		}
	}
	return []analysis.Option{{
		Title: "CREATE EXTERNAL TABLE ... TBLPROPERTIES (" + setting + ")", Edits: []source.Edit{source.Insert(s.firstWord().End, " EXTERNAL"), properties},
		Risk: s.oldName() + " ignores the property, so there DROP TABLE would leave the files; make this change at the move",
	}}
}

// managedTable returns the table if a plain CREATE TABLE is known to make it.
func (s sides) managedTable(name *ast.TableName) *catalog.Table {
	table := s.findTable(name)
	if table == nil || table.External != catalog.No || table.Temporary || table.StorageHandler != "" || table.ACID.Transactional() {
		return nil
	}
	return table
}

func (s sides) checkLoad(load *ast.Load) {
	if table := s.managedTable(load.Table); table != nil && table.DefaultFormat && s.gains(storesORC) {
		s.Report(relyingOn(table, analysis.Finding{
			Span: load.Table.Span(), Subject: "load", Cause: "text loaded into a table that becomes ORC", Assumes: analysis.Cluster,
			Message: "Created on " + s.newName() + ", " + load.Table.String() + " is stored as ORC, and LOAD DATA rejects text files. Add STORED AS TEXTFILE to its CREATE TABLE.",
		}))
	}
}

const directFiles = "files put straight into a managed table"

func (s sides) checkAdoptedFiles(name *ast.TableName) {
	if table := s.managedTable(name); table != nil {
		s.Report(relyingOn(table, analysis.Finding{
			Span: name.Span(), Subject: "files", Cause: directFiles, Assumes: analysis.Cluster,
			Message: "Created on " + s.newName() + ", " + name.String() + " is transactional, and may not show files that Hive did not write. Make it external, or use LOAD DATA.",
		}))
	}
}

func copiesFiles(word string) bool {
	return slices.Contains([]string{"-put", "-cp", "-mv", "-copyFromLocal", "-moveFromLocal", "-appendToFile", "distcp"}, word)
}

var warehousePath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/hive/warehouse/.|\.db/.`) })

func (s sides) checkDestination(path string, at source.Span) {
	if warehousePath().MatchString(path) {
		s.Report(analysis.Finding{
			Span: at, Subject: "files", Cause: directFiles, Assumes: analysis.Cluster,
			Message: "This puts files straight into the warehouse folder. On " + s.newName() +
				" managed tables lie in another folder, which only Hive may write to, and are transactional. Use LOAD DATA, or an external table.",
		})
	}
}

// firstWord returns the span of a statement's first word.
func (s sides) firstWord() (span source.Span) {
	for t := range s.Tokens() {
		return t.Span
	}
	return s.Span
}
