package importer

import (
	"cmp"
	"slices"
	"strings"

	"hadvise/advisor/catalog"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	sqlsource "hadvise/sqlsets/source"
)

func startsDDL(line string) bool {
	first, rest := word(strings.TrimPrefix(line, `"`))
	if !strings.EqualFold(first, "CREATE") {
		return false
	}
	for {
		switch first, rest = word(rest); strings.ToUpper(first) {
		case "TABLE", "VIEW":
			return true
		case "EXTERNAL", "TEMPORARY", "TRANSACTIONAL", "MANAGED", "MATERIALIZED", "OR", "REPLACE":
		default:
			return false
		}
	}
}

// ddlReader cuts the output of SHOW CREATE TABLE into statements, which have no semicolons.
type ddlReader struct {
	*export
	statement []string
	first     int  // the statement's first line
	masked    bool // Hive's test harness has blanked the statement's last line
}

func readDDL(x *export) error {
	r := &ddlReader{export: x}
	for r.next() {
		if err := r.line(unboxed(r.text)); err != nil {
			return err
		}
	}
	return r.end()
}

func (r *ddlReader) line(line string) error {
	text := strings.TrimSpace(line)
	switch {
	case startsDDL(line):
		err := r.end()
		r.statement, r.first = []string{line}, r.number
		return err
	case r.statement == nil:
		return nil
	case hasPrefixFold(text, "ALTER TABLE "): // Hive 4 adds the constraints
		return r.end()
	case text != "" && (isRule(text) || isNoise(line)) || strings.EqualFold(text, "createtab_stmt"):
		line = "" // Beeline repeats its header within a long statement
	case strings.HasPrefix(text, "####"):
		line, r.masked = "", true
		if strings.EqualFold(strings.TrimSpace(r.lastLine()), "LOCATION") {
			line, r.masked = "''", false
		}
	case text != "":
		r.masked = false
	}
	r.statement = append(r.statement, line)
	return nil
}

func (r *ddlReader) lastLine() string {
	for _, line := range slices.Backward(r.statement) {
		if strings.TrimSpace(line) != "" {
			return line
		}
	}
	return ""
}

func (r *ddlReader) end() error {
	if r.statement == nil {
		return nil
	}
	text := strings.Join(r.statement, "\n")
	if r.masked {
		text += "'masked'='')"
	}
	r.statement, r.masked = nil, false
	file := sqlsource.NewFile(r.path, strings.TrimRight(text, " \t\n"))
	reader := sqlsets.NewReader(file)
	for statement, ok := reader.Next(nil); ok; statement, ok = reader.Next(nil) {
		if statement.Err != nil {
			return r.errorAt(r.first+file.LineOf(statement.Err.Span.Start)-1,
				"the statement that starts on line %d is truncated or damaged: %s", r.first, statement.Err.Message)
		}
		if problem := r.add(file, statement); problem != "" {
			return r.errorAt(r.first+file.LineOf(statement.Span.End)-1, "%s", problem)
		}
	}
	return nil
}

// add takes in one statement, or says what is wrong with it.
func (r *ddlReader) add(file *sqlsource.File, statement *sqlsets.Statement) (problem string) {
	const script = "this is a script, not the output of SHOW CREATE TABLE; DDL in the project is read without an import"
	var view *ast.Query
	switch stmt := statement.Node.(type) {
	case *ast.CreateView:
		view = stmt.As
	case *ast.CreateTable:
		if stmt.As != nil || stmt.Like != nil {
			return script
		}
		if !statement.Terminated && stmt.Location == nil && stmt.Properties == nil {
			return "the export is truncated: the statement ends before its LOCATION and TBLPROPERTIES"
		}
	default:
		return script
	}
	name, _ := catalog.Defines(statement.Node)
	if name.HasVariable() {
		return script
	}
	t, _ := catalog.Catalog{}.Apply("", statement.Node).Lookup("", name)
	s := t.Schema
	s.Location, s.View = cleanLocation(s.Location), nil
	// Before Hive 3, the name is printed as `db.table`.
	u := &update{name: catalog.ParseName(name.String()), line: r.first, schema: &s, location: s.Location}
	if _, home := inWarehouse(Folder(s.Location)); u.name.DB == "" && home.Table == u.name.Table {
		u.name = home
	}
	if s.IsView && view != nil {
		s.ViewText = r.storableView(u.name, file.Slice(view.Span()))
	} else if s.Properties != nil {
		s.ACID, u.source, u.facts = cmp.Or(s.ACID, catalog.NotACID), metastore, statistics(s.Properties, &s)
	}
	r.updates = append(r.updates, u)
	return ""
}
