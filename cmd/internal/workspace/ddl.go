package workspace

import (
	"hadvise/advisor"
	"hadvise/advisor/catalog"
	"hadvise/advisor/session"
	"hadvise/sqlsets"
	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/source"
)

// definitions returns the DDL of the project whose top is given, or of the named scripts when there
// is none. A file is parsed only when a table that it may define is asked for.
func (w *Workspace) definitions(top string, start session.Session) catalog.Definitions {
	return func(table string) (all []catalog.Definition) {
		index := w.index(top)
		for _, text := range index.definersOf(table) {
			all = append(all, w.parse(text, index, start)[table]...)
		}
		return all
	}
}

// parse returns the DDL of a text, by table.
func (w *Workspace) parse(found entry[*indexed], in *index, start session.Session) map[string][]catalog.Definition {
	text := found.value
	byTable, _ := text.parsed.get(start, func() (map[string][]catalog.Definition, error) {
		byTable := map[string][]catalog.Definition{}
		if text.call != nil || sqlsets.Refusal(text.file) == "" && dialect.Skip(text.file, text.included) == "" {
			for _, call := range w.callsOf(text.definer, in) {
				readDefinitions(text.file, advisor.SessionOf(call, start), byTable)
			}
		}
		if _, isNamed := w.loaded.Load(found.file); isNamed && text.call == nil && !w.ahead.admit(found.file, len(text.file.Text)) {
			text.file.Forget()
		}
		return byTable, nil
	})
	return byTable
}

// readDefinitions adds the DDL of a script to byTable.
func readDefinitions(file *source.File, s session.Session, byTable map[string][]catalog.Definition) {
	reader := sqlsets.NewReader(file)
	reader.SkipQueries = true
	for {
		statement, ok := reader.Next(s.Variable)
		if !ok {
			return
		}
		if statement.Node == nil {
			continue
		}
		name, defines := catalog.DefinesFunction(statement.Node)
		if table, definesTable := catalog.Defines(statement.Node); definesTable {
			name, defines = table.Table, true
		}
		if defines {
			byTable[name] = append(byTable[name], catalog.NewDefinition(file.Path, s.Database(), statement.Node))
		}
		s = s.Apply(file, statement.Node)
	}
}
