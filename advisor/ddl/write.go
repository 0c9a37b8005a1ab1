package ddl

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// Write returns the reasons for Hive to refuse the targets of an INSERT, UPDATE, DELETE, MERGE or LOAD.
func Write(p *analysis.Planned) []query.Rejection {
	c := newChecker(p)
	switch stmt := c.stmt.(type) {
	case *ast.Insert:
		c.insert()
		c.literalValues(stmt)
	case *ast.Load:
		c.load(stmt)
	case *ast.Update:
		if t := c.updateTarget(stmt.Table); t != nil {
			c.changeRows(t)
		}
	case *ast.Delete:
		c.updateTarget(stmt.Table)
	case *ast.Merge:
		c.merge(stmt)
	}
	return c.found
}

func (c *checker) insert() {
	written := map[string]*ast.Target{}
	for _, sink := range c.Query.Sinks {
		target, ok := sink.Node.(*ast.Target)
		if !ok {
			continue
		}
		c.format(&target.Format)
		if target.Table != nil {
			c.insertTarget(target, sink)
		}
		if len(c.Query.Sinks) == 1 {
			return
		}
		place := c.placeWritten(target, sink)
		if earlier := written[place]; earlier != nil && place != "" {
			c.reject(target, "written twice", "Line %d writes to the same place, and Hive allows that only once in a statement. Join the two with UNION ALL, or split the statement.",
				c.File.LineNumber(earlier.At.Start))
		}
		written[place] = target
	}
}

// placeWritten names the directory, table or partition that a branch writes, or is empty when the rows decide.
func (c *checker) placeWritten(target *ast.Target, sink *query.Sink) string {
	if target.Directory != nil {
		return fmt.Sprint(target.Local, " ", target.Directory.Value)
	}
	if sink.PartitionsUnknown || sink.Dynamic() || target.Table.Meta != "" || sink.Table != nil && sink.Table.StorageHandler != "" {
		return ""
	}
	place := []string{sink.Key.String()}
	for _, partition := range sink.Partitions {
		value := c.File.Slice(partition.Node.(*ast.PartitionValue).Value.Span())
		place = append(place, partition.Name+"="+strings.Trim(value, `'"`))
	}
	slices.Sort(place[1:])
	return strings.Join(place, "/")
}

func (c *checker) insertTarget(target *ast.Target, sink *query.Sink) {
	t := c.table(target.Table)
	if !c.needTable(target.Table, t, "INSERT") {
		return
	}
	c.insertColumns(target.Columns, sink, t)
	if target.IfNotExists && target.Partition != nil && sink.Dynamic() {
		c.reject(target.Partition, "if not exists", "Hive rejects IF NOT EXISTS with a dynamic partition. Give every partition column a value, or remove it.")
	}
	if t.External == catalog.Yes && c.Session.Off(insertExternalSetting) {
		c.reject(target.Table, "external", "%s is external, and Hive refuses to insert into such a table while %s is false. Set it to true.", target.Table, insertExternalSetting).on(t)
	}
	if t.ACID.Transactional() {
		c.needTransactions(target.Table, "write to a transactional table").on(t)
	}
	if t.ACID == catalog.FullACID && target.Overwrite && strings.HasSuffix(c.Session.Get(txnManagerSetting).Value, ".DbTxnManager") {
		c.reject(target, "overwrite", "%s is transactional, and Hive cannot overwrite such a table before 3.0. DELETE its rows, and use INSERT INTO.", target.Table).on(t).before(hive.V30)
	}
	c.newPartition(target.Partition, t)
	c.insertedTypes(target, sink, t)
	for _, partition := range sink.Partitions {
		if value := partition.Value; partition.Dynamic && value != nil && value.Type.IsComplex() && t.StorageHandler == "" && !query.HasStar(sink.Fields) {
			c.reject(target, "type", "The value for the partition column %s has the type %s, and Hive partitions only by primitive types. Check the order of the columns.",
				partition.Name, value.Type).since(hive.V30)
		}
	}
}

const insertExternalSetting = "hive.insert.into.external.tables"

func (c *checker) insertColumns(columns []*ast.Ident, sink *query.Sink, t *catalog.Table) {
	if columns == nil {
		return
	}
	var static []string
	for _, partition := range sink.Partitions {
		if !partition.Dynamic {
			static = append(static, partition.Name)
		}
	}
	if name := firstRepeated(columns); name != nil {
		c.reject(name, "column list", "The column list names %s twice, so Hive rejects the statement. Remove one.", name.Name)
	} else if name := firstAmong(columns, static); name != nil && t.StorageHandler == "" {
		c.reject(name, "column list", "%s is a static partition column here, so Hive rejects it in the column list. Remove it, with its value.", name.Name)
	}
}

// literalValues checks the rows of INSERT ... VALUES. Before 3.0 Hive wrote them to a text file, and so could not compute them.
func (c *checker) literalValues(stmt *ast.Insert) {
	values, ok := stmt.Branches[0].Query.Body.(*ast.Values)
	if !ok {
		return
	}
	for _, row := range values.Rows {
		for _, item := range row.Items {
			switch ast.Unparen(item).(type) {
			case *ast.Call, *ast.Cast, *ast.Binary, *ast.Case:
				if !c.HasVariableIn(item.Span()) {
					c.reject(item, "values", "Hive takes only literals in VALUES before 3.0. Write INSERT ... SELECT for a computed value.").before(hive.V30)
					return
				}
			}
		}
	}
}

// needTable rejects a view as the target of a write, and reports whether it found no fault.
func (c *checker) needTable(name *ast.TableName, t *catalog.Table, verb string) bool {
	if isAnyView(t) {
		c.reject(name, "view", "%s is a %s, so Hive rejects it as the target of %s. Write to a table behind it.", name, kindOf(t), verb).on(t)
	}
	return !isAnyView(t)
}

// insertedTypes compares each value with the column that it goes to.
func (c *checker) insertedTypes(at ast.Node, sink *query.Sink, t *catalog.Table) {
	columns := t.Columns
	if sink.Columns != nil {
		columns = make([]catalog.Column, len(sink.Columns))
		for i, name := range sink.Columns {
			columns[i], _ = t.Column(name)
		}
	} else {
		for _, partition := range sink.Partitions {
			if partition.Dynamic {
				columns = append(slices.Clip(columns), catalog.Column{})
			}
		}
	}
	if len(columns) != len(sink.Fields) || query.HasStar(sink.Fields) || t.StorageHandler != "" || t.Columns == nil {
		return
	}
	for i, field := range sink.Fields {
		if !c.fits(placeOf(field, at), field.Column, columns[i], t) {
			return // the columns are likely shifted, which is one mistake
		}
	}
}

// fits rejects a value that Hive cannot convert to the type of its column, and reports whether it found no fault.
func (c *checker) fits(at ast.Node, value *query.Column, column catalog.Column, t *catalog.Table) bool {
	from := value.Type
	if !from.Known() || from.String() == column.Type {
		return true
	}
	to := hive.ParseType(column.Type)
	_, inValues := value.Op.(*query.Values)
	refuses := func(s session.Session) bool {
		switch version := s.Version(); {
		case inValues && version < hive.V30: // the rows pass through a text file
			return to.IsComplex()
		case to.Kind == hive.String && version < hive.V20: // any value is written as its JSON
			return false
		}
		return !hive.CanInsert(s.Version(), from, to)
	}
	if !(query.Rejection{Where: refuses}).MayHold(c.Session) {
		return true
	}
	advice := "Check the order of the columns, or give a value of that type."
	if from.Kind == hive.Void {
		advice = "Write if(false, x, NULL), where x is any value of that type."
	}
	c.reject(at, "type", "This value is %s, which Hive cannot convert to %s for the column %s of %s. %s",
		from.WithArticle(), to, column.Name, t.Name, advice).on(t).where(refuses)
	return false
}
