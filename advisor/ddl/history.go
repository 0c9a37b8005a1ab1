package ddl

import (
	"slices"
	"strconv"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// History follows one script, to find the statements that an earlier one has made fail. Its zero value is ready.
type History struct {
	// tables is indexed by the name without its database. Two spellings may mean one database, so a statement
	// about db.t also replaces what was known of t.
	tables map[string]*record
	// next is the index of the statement that should follow. Another index means that one was not parsed.
	next int
}

// Check returns the statement's rejections, and then moves past it. It must see each parsed statement in turn.
func (h *History) Check(p *analysis.Planned) []query.Rejection {
	_, isCommand := p.Node.(*ast.Command)
	if p.Index != h.next || p.Unread() || p.Conditional || isCommand || h.tables != nil && p.Session.On("hive.cli.errors.ignore") {
		h.tables = nil // unread text or another program may have done anything, and an earlier statement may have failed
	}
	h.next = p.Index + 1
	if p.Conditional || p.Kind == analysis.KindSet {
		return nil
	}
	c := historyChecker{newChecker(p), h}
	if h.tables != nil {
		c.usedTables()
		c.conflicts()
	}
	if c.runs {
		c.remember()
	}
	return c.found
}

// historyChecker checks one statement against a History, and then adds the statement to it.
type historyChecker struct {
	checker
	history *History
}

// whereIs names the statement behind a record, for a message.
func (c *historyChecker) whereIs(r *record) string {
	if r.where.File == c.File {
		return "on line " + strconv.Itoa(c.File.LineNumber(r.where.Span.Start))
	}
	return "in " + r.where.File.Path
}

// usedTables rejects the first use of each table that is gone.
func (c *historyChecker) usedTables() {
	for _, name := range c.neededTables() {
		if r := c.recordOf(name); r.gone {
			c.reject(name, name.String(), "%s is dropped or renamed %s and not created again, so Hive finds no such table. Create it first, or move this statement up.", name, c.whereIs(r))
			delete(c.history.tables, name.Name)
		}
	}
}

// neededTables returns the names in the statement that must be those of existing tables.
func (c *historyChecker) neededTables() (names []*ast.TableName) {
	switch stmt := c.stmt.(type) {
	case *ast.CreateTable:
		names = append(names, stmt.Like)
	case *ast.AlterTable:
		names = append(names, stmt.Table)
	case *ast.Truncate:
		names = append(names, stmt.Table)
	case *ast.Analyze:
		names = append(names, stmt.Table)
	case *ast.Load:
		names = append(names, stmt.Table)
	case *ast.Insert:
		for _, branch := range stmt.Branches {
			if branch.Target != nil {
				names = append(names, branch.Target.Table)
			}
		}
	case *ast.Drop:
		if dropsRelation(stmt) && !stmt.IfExists && c.Session.Off(ignoreMissingSetting) {
			names = append(names, stmt.Name)
		}
	case *ast.Admin:
		names = append(names, describedTable(stmt))
	}
	if q := c.Compiled(); q != nil {
		for _, op := range q.Ops {
			if scan, ok := op.(*query.Scan); ok && scan.View == nil {
				names = append(names, scan.Ref.Name)
			}
		}
	}
	return slices.DeleteFunc(names, func(name *ast.TableName) bool { return name == nil })
}

// conflicts rejects what clashes with a table that the script has made.
func (c *historyChecker) conflicts() {
	switch stmt := c.stmt.(type) {
	case *ast.CreateTable:
		if !stmt.IfNotExists {
			c.needFreeName(stmt.Name, stmt.Temporary)
		}
	case *ast.CreateView:
		if !stmt.IfNotExists && !stmt.Replace {
			c.needFreeName(stmt.Name, false)
		}
		if old := c.table(stmt.Name); stmt.Replace && c.recordOf(stmt.Name).hasPartitions && !slices.Equal(old.ViewPartitions, identNames(stmt.PartitionOn)) {
			c.reject(stmt.Name, "replace", "The view %s has partitions, so Hive replaces it only with one that is PARTITIONED ON the same columns. Repeat that clause, or drop the view first.", stmt.Name)
		}
	case *ast.AlterTable:
		if stmt.Action == ast.RenameTable && stmt.NewName.Database == stmt.Table.Database && stmt.NewName.Name != stmt.Table.Name {
			c.needFreeName(stmt.NewName, c.table(stmt.Table).Temporary)
		}
		// Hive makes this check only when both the name and the value are in lower case.
		if p := property(stmt.Properties, "external"); p != nil && p.Value.Value == "true" && c.recordOf(stmt.Table).enforces {
			c.reject(p, "external", "%s has a NOT NULL or DEFAULT constraint, so Hive refuses to make it external. Drop the constraint first.", stmt.Table).since(hive.V30)
		}
	case *ast.Insert:
		for _, branch := range stmt.Branches {
			if target := branch.Target; target != nil && target.Partition != nil &&
				slices.ContainsFunc(c.recordOf(target.Table).archived, func(archive *ast.PartitionSpec) bool { return overlaps(archive, target.Partition) }) {
				c.reject(target.Partition, "archive", "The script has archived a partition of %s that this INSERT may write, so Hive rejects it. UNARCHIVE that first.", target.Table)
			}
		}
	}
}

func (c *historyChecker) needFreeName(name *ast.TableName, temporary bool) {
	if r := c.recordOf(name); r.where.File != nil && !r.gone && r.temporary == temporary {
		c.reject(name, name.String(), "%s already exists, because it is created %s, so Hive rejects the statement. Drop it first, or choose another name.", name, c.whereIs(r)).whenRun()
	}
}

// overlaps reports whether a write's partitions surely include some of an archive's.
func overlaps(archive, write *ast.PartitionSpec) bool {
	for _, archived := range archive.Values {
		at := slices.IndexFunc(write.Values, func(v *ast.PartitionValue) bool { return v.Column.Name == archived.Column.Name })
		if at < 0 {
			return false
		}
		a, isLiteral := archived.Value.(*ast.Literal)
		b, _ := write.Values[at].Value.(*ast.Literal)
		if !isLiteral || write.Values[at].Value != nil && (b == nil || a.Value != b.Value) {
			return false
		}
	}
	return true
}
