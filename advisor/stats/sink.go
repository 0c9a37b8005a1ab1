package stats

import (
	"hadvise/advisor/catalog"
	"hadvise/advisor/query"
)

// written returns the rows of a sink. Its columns are numbered by their places among the fields.
func (e *Estimator) written(sink *query.Sink) *Relation {
	in, fields := e.In(e.query.Root, sink.Input()), storedFields(sink)
	out := *in
	describe := func(place ID) *column { return e.column(in, e.query.Root, fields[place].Column) }
	out.columns = newCells(len(fields), func(place int) cell { return cell{id: ID(place), describe: describe} })
	return &out
}

// storedFields leaves out the values of dynamic partitions, which name folders.
func storedFields(sink *query.Sink) []query.Field {
	fields := sink.Fields
	for _, partition := range sink.Partitions {
		if last := len(fields) - 1; partition.Dynamic && last > 0 && !fields[last].Column.Star {
			fields = fields[:last]
		}
	}
	return fields
}

// ColumnStats describes what a sink writes, by the names of its table's columns.
func (e *Estimator) ColumnStats(sink *query.Sink) catalog.Stats {
	if !e.In(e.query.Root, sink.Input()).rows.Known {
		return nil
	}
	rows, schema := e.written(sink), catalog.SchemaOf(sink.Table)
	stats := make(catalog.Stats, len(rows.columns))
	for i, field := range storedFields(sink) {
		name := field.Name
		switch {
		case field.Column.Star:
			return stats
		case i < len(sink.Columns):
			name = sink.Columns[i]
		case sink.Kind == query.ToTable && i < len(schema.Columns):
			name = schema.Columns[i].Name
		}
		stats[name] = rows.statsOf(rows.columns[i].column())
	}
	return stats
}
