package rules

import (
	"fmt"
	"strings"

	"hadvise/advisor"
	"hadvise/sqlsets/ast"
)

var destructiveStatement = advisor.Rule{
	ID: "destructive-statement", Category: advisor.Wrong, Severity: advisor.Warning, OptIn: true,
	Summary: "A statement that removes or changes all of a table which the script does not build",
	CheckScript: func(script *advisor.ScriptPass) {
		built := builtTables(script.Statements)
		for _, s := range script.Statements {
			if table, harm := destruction(s.Node); table != nil && !built[table.Name] && !isStaging(table.Name) {
				script.At(s).Report(advisor.Finding{Span: table.Span(), Subject: table.String(), Message: fmt.Sprintf(harm, table)})
			}
		}
	},
}

// destruction returns what a statement destroys, and a message with %s for its name.
func destruction(statement ast.Stmt) (*ast.TableName, string) {
	switch s := statement.(type) {
	case *ast.Delete:
		if s.Where == nil {
			return s.Table, "This deletes every row of %s. Add a WHERE clause."
		}
	case *ast.Update:
		if s.Where == nil {
			return s.Table, "This changes every row of %s. Add a WHERE clause."
		}
	case *ast.Truncate:
		if s.Partition == nil {
			return s.Table, "This empties %s, which the script does not fill again. Name a partition, or check the table."
		}
	case *ast.Drop:
		if s.Kind == ast.TableObject || s.Kind == ast.DatabaseObject && s.Cascade {
			return s.Name, "This drops %s, which the script does not create. Check the name."
		}
	}
	return nil, ""
}

// builtTables returns the bare names of what the script creates or fills, before or after.
func builtTables(statements []*advisor.Statement) map[string]bool {
	built := map[string]bool{}
	for _, s := range statements {
		switch node := s.Node.(type) {
		case *ast.CreateTable:
			built[node.Name.Name] = true
		case *ast.CreateDatabase:
			built[node.Name.Name] = true
		case *ast.Load:
			built[node.Table.Name] = true
		case *ast.AlterTable:
			if node.NewName != nil {
				built[node.NewName.Name] = true
			}
		case *ast.Insert:
			for _, branch := range node.Branches {
				if branch.Target != nil && branch.Target.Table != nil {
					built[branch.Target.Table.Name] = true
				}
			}
		}
	}
	return built
}

func isStaging(name string) bool {
	for word := range strings.SplitSeq(name, "_") {
		switch word {
		case "tmp", "temp", "stg", "stage", "staging":
			return true
		}
	}
	return false
}
