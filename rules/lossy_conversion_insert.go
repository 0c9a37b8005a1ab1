package rules

import (
	"fmt"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// columnsWritten returns the columns that an insert fills, in order, without its partition columns.
// It returns nil when the fields cannot be matched with them.
func columnsWritten(sink *query.Sink) []catalog.Column {
	if sink.Table == nil || sink.PartitionsUnknown || query.HasStar(sink.Fields) {
		return nil
	}
	if len(sink.Columns) == 0 {
		if len(sink.Table.Columns)+len(dynamicColumns(sink)) != len(sink.Fields) {
			return nil
		}
		return sink.Table.Columns
	}
	types := make(map[string]string, len(sink.Table.Columns))
	for _, column := range sink.Table.Columns {
		types[column.Name] = column.Type
	}
	columns := make([]catalog.Column, min(len(sink.Columns), len(sink.Fields)))
	for i := range columns {
		columns[i] = catalog.Column{Name: sink.Columns[i], Type: types[sink.Columns[i]]}
	}
	return columns
}

func (c *conversionCheck) checkInsert(sink *query.Sink) {
	values, _ := sink.Input().Info().Node.(*ast.Values)
	for i, column := range columnsWritten(sink) {
		if column.Type == "string" {
			continue
		}
		to, field := hive.ParseType(column.Type), sink.Fields[i]
		report := func(span source.Span, subject string, harm analysis.Harm, loss string) {
			finding := analysis.Finding{
				Span: span, Subject: subject, Harm: harm,
				Message: fmt.Sprintf("The column %s has the type %s, in which %s", column.Name, typeName(to), loss),
			}
			c.found.add(assumingSchema(finding, sink.Table))
		}
		if values != nil {
			if span, loss := rowsLoss(values, i, to); loss != "" {
				report(span, column.Name, analysis.Possible, loss)
			}
			continue
		}
		span, value := sink.Span, field.Column.Value()
		if field.Node != nil && c.p.Span.Contains(field.Node.Span()) {
			span = field.Node.Span()
		}
		if loss := c.valueLoss(value, to); loss != "" {
			report(span, column.Name, analysis.Possible, loss)
		} else if harm, loss := typeLoss(value.Source(), to); harm == analysis.Harmless {
			report(span, "narrower types", harm, loss)
		} else if loss != "" {
			report(span, loss, harm, loss) // baselines hash the subject, so these sentences must keep their words
		}
	}
}

// rowsLoss finds the first literal in one column of VALUES that does not survive.
func rowsLoss(values *ast.Values, column int, to hive.Type) (source.Span, string) {
	for _, row := range values.Rows {
		if column >= len(row.Items) {
			continue
		}
		if literal := plainLiteral(row.Items[column]); literal != nil {
			if loss := literalLoss(literal.Value, literal.Kind == ast.String, to); loss != "" {
				return literal.Span(), loss
			}
		}
	}
	return source.Span{}, ""
}

// typeLoss compares types. A stored column is often declared wider than its values, so that alone shows no harm.
func typeLoss(value *query.Expr, to hive.Type) (analysis.Harm, string) {
	from, whole := value.Type, to.IsInteger() || to.Kind == hive.Decimal && to.Precision > 0 && to.Scale == 0
	switch {
	case whole && hasFraction(value):
		return analysis.Possible, "this value loses its fraction. Round it, or give the column a scale."
	case to.Kind == hive.Int && unitOf(nil, value, 0) == milliseconds:
		return analysis.Possible, "a time in milliseconds does not fit, and wraps round. Make the column a BIGINT."
	case value.Kind != query.ColumnRef || value.Column.Scan() == nil:
		return 0, ""
	case to.IsString() && to.Length > 0 && from.Length > to.Length:
		return analysis.Harmless, fmt.Sprintf("a longer value of this %s is cut without an error. Make the column as long as its source.", typeName(from))
	case from.IsNumeric() && from.Kind < hive.Float && greatestOf(from) > 2*greatestOf(to) && (from.Kind != hive.Decimal || from.Precision > 0):
		return analysis.Harmless, fmt.Sprintf("a greater value of this %s becomes NULL or wraps round. Make the column as wide as its source.", typeName(from))
	}
	return 0, ""
}

// hasFraction reports a quotient, an average, or a stored DECIMAL with a scale. A DOUBLE does not count,
// since Hive converts every string in a sum to DOUBLE, whole numbers included.
func hasFraction(e *query.Expr) bool {
	if e.Kind == query.ColumnRef && e.Column.Expr != nil { // an aggregate
		if e = e.Column.Expr; e.Func == "sum" && len(e.Args) == 1 {
			e = e.Args[0].Source()
		}
	}
	switch e.Func {
	case "avg":
		return true
	case "/": // a division by a constant often only changes the unit
		return !e.Args[1].Constant()
	}
	return e.Kind == query.ColumnRef && e.Type.Kind == hive.Decimal && e.Type.Scale > 0
}
