package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var appendAfterDrop = analysis.Rule{
	ID: "append-after-drop", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary:     "An append to an external table that is dropped and created again, which keeps the last run's rows",
	CheckScript: checkAppendAfterDrop,
}

func checkAppendAfterDrop(script *analysis.ScriptPass) {
	dropped := droppedWithFilesKept(script.Statements)
	if len(dropped) == 0 {
		return
	}
	// unwritten are the dropped tables that have been created again, and that nothing has written since.
	unwritten := map[string]*ast.CreateTable{}
	for _, s := range script.Statements {
		if create, ok := s.Node.(*ast.CreateTable); ok && dropped[tableKey(s, create.Name)] && keepsFiles(create) {
			unwritten[tableKey(s, create.Name)] = create
		} else if len(unwritten) > 0 && s.Kind == analysis.KindInsert {
			for _, write := range writesOf(s.Whole().Node) {
				if create := unwritten[tableKey(s, write.table)]; create != nil && !write.overwrites {
					script.At(s).Report(appendFinding(write, create))
				}
				delete(unwritten, tableKey(s, write.table))
			}
		}
	}
}

func tableKey(s *analysis.Statement, name *ast.TableName) string {
	if name.Database == "" {
		return s.Session.Database() + "." + name.Name
	}
	return name.String()
}

// droppedWithFilesKept returns the tables that the script drops, except those whose files it may also delete.
func droppedWithFilesKept(statements []*analysis.Statement) map[string]bool {
	dropped := map[string]bool{}
	var cleared []string
	for _, s := range statements {
		switch node := s.Node.(type) {
		case *ast.Drop:
			if node.Kind == ast.TableObject {
				dropped[tableKey(s, node.Name)] = true
			}
		case *ast.Truncate:
			cleared = append(cleared, tableKey(s, node.Table))
		case *ast.AlterTable:
			if slices.ContainsFunc(node.Properties, deletesOnDrop) {
				cleared = append(cleared, tableKey(s, node.Table))
			}
		case *ast.Command:
			if strings.Contains(node.Args, "-rm") || strings.Contains(node.Args, " rm ") {
				return nil
			}
		}
	}
	for _, table := range cleared {
		delete(dropped, table)
	}
	return dropped
}

// deletesOnDrop reports whether a property makes DROP TABLE delete an external table's files.
func deletesOnDrop(property *ast.Property) bool {
	deleting := map[string]string{"external": "false", "external.table.purge": "true"}[strings.ToLower(property.Key.Value)]
	return property.Value != nil && deleting != "" && strings.EqualFold(property.Value.Value, deleting)
}

func keepsFiles(create *ast.CreateTable) bool {
	return create.External && create.As == nil && create.Format.StoredBy == nil && len(create.Holes) == 0 &&
		!slices.ContainsFunc(create.Properties, deletesOnDrop)
}

// tableWrite is an INSERT's target, or a LOAD.
type tableWrite struct {
	table      *ast.TableName
	overwrites bool
	// target is nil for a LOAD.
	target *ast.Target
}

func writesOf(statement ast.Stmt) (writes []tableWrite) {
	switch statement := statement.(type) {
	case *ast.Load:
		// A LOAD appends too: Hive renames a file whose name is already in the folder.
		writes = append(writes, tableWrite{table: statement.Table, overwrites: statement.Overwrite})
	case *ast.Insert:
		for _, branch := range statement.Branches {
			if target := branch.Target; target != nil && target.Table != nil {
				writes = append(writes, tableWrite{target.Table, target.Overwrite, target})
			}
		}
	}
	return writes
}

func appendFinding(write tableWrite, create *ast.CreateTable) analysis.Finding {
	finding := analysis.Finding{
		Span: write.table.Span(), Subject: write.table.String(),
		Message: fmt.Sprintf("%s is external, so DROP TABLE keeps its files, and each run adds its rows to those of the last. "+
			"Overwrite the table, or make it a managed one.", write.table),
	}
	if create.Name.Hole || create.Location != nil && create.Location.Hole {
		finding.Harm = analysis.Harmless // a variable may give each run a folder of its own
	}
	if target := write.target; target != nil && len(target.Columns) == 0 {
		keywords := source.Span{Start: target.Span().Start, End: target.Table.Span().Start}
		finding.Options = []analysis.Option{{
			Title: "write INSERT OVERWRITE TABLE", Edits: []source.Edit{source.Replace(keywords, "INSERT OVERWRITE TABLE ")},
			Risk: "the rows of earlier runs are deleted",
		}}
	}
	return finding
}
