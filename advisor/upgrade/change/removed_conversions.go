package change

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

const timeCast = "a cast between a number and a timestamp"

func forbidsTimeCasts(s session.Session) bool { return s.On(key.StrictTimestamp) }

func (s sides) checkStrictCasts() {
	if !s.gains(forbidsTimeCasts) {
		return
	}
	s.eachStored(func(value *query.Expr, column hive.Type, at source.Span, f analysis.Finding) {
		if value.Type.IsNumeric() && column.Kind == hive.Timestamp || value.Type.IsTime() && column.IsNumeric() && column.Kind != hive.Decimal {
			f.Span, f.Cause, f.Options = at, timeCast, s.restoreOption(key.StrictTimestamp, "false")
			f.Message = s.newName() + " refuses to store " + value.Type.WithArticle() + " in the " + column.String() + " column " + f.Subject + ". Use from_unixtime or unix_timestamp."
			s.reportAssumingServicePack(f)
		}
	})
	s.eachCall(func(e *query.Expr) {
		cast, ok := e.Node.(*ast.Cast)
		if !ok || e.Func != "cast" {
			return
		}
		from := e.Args[0].Type
		f := analysis.Finding{Span: cast.Span(), Subject: "cast", Cause: timeCast, Options: s.restoreOption(key.StrictTimestamp, "false")}
		switch {
		case from.IsNumeric() && e.Type.Kind == hive.Timestamp:
			f.Message = s.newName() + " rejects a cast from a number to a timestamp. Use from_unixtime, which takes whole seconds."
		case from.IsTime() && (e.Type.IsNumeric() && e.Type.Kind != hive.Decimal || e.Type.Kind == hive.Boolean):
			f.Message = s.newName() + " rejects a cast from a " + from.String() + " to " + e.Type.WithArticle() + ". Use unix_timestamp, which gives whole seconds."
		default:
			return
		}
		if from.Kind == hive.Timestamp && e.Type.Kind == hive.BigInt {
			f.Options = slices.Insert(f.Options, 0, analysis.Option{Title: "use unix_timestamp", Safe: true, Edits: []source.Edit{
				source.Replace(source.Span{Start: f.Span.Start, End: cast.X.Span().Start}, "unix_timestamp("),
				source.Replace(source.Span{Start: cast.X.Span().End, End: f.Span.End}, ")"),
			}})
		}
		s.reportAssumingServicePack(f)
	})
}

// checkUnions finds the casts to a string that Hive 1 added to a UNION by itself, and offers to write them out.
func (s sides) checkUnions() {
	if !s.gains(since(hive.V20)) {
		return
	}
	for op := range s.ownOps() {
		union, ok := op.(*query.SetOp)
		if !ok || slices.ContainsFunc(union.Branches, func(fields []query.Field) bool { return query.HasStar(fields) || len(fields) != len(union.Fields) }) {
			continue
		}
		for i := range union.Fields {
			var column []query.Field
			for _, branch := range union.Branches {
				column = append(column, branch[i])
			}
			s.checkUnionColumn(column)
		}
	}
}

func (s sides) checkUnionColumn(column []query.Field) {
	// Hive 1 made a string of these whichever branch came first, and they print alike on every release.
	becameText := func(f query.Field) bool { return f.Column.Type.IsInteger() || f.Column.Type.IsTime() }
	others := slices.DeleteFunc(slices.Clone(column), func(f query.Field) bool { return f.Column.Type.IsString() || f.Column.Type.Kind == hive.Void })
	if len(others) == 0 || slices.ContainsFunc(others, func(f query.Field) bool { return !becameText(f) }) ||
		!slices.ContainsFunc(column, func(f query.Field) bool { return f.Column.Type.Kind == hive.String }) {
		return
	}
	option := analysis.Option{Title: "cast(... AS string)", Safe: true}
	for _, field := range others {
		item, ok := field.Node.(*ast.SelectItem)
		if !ok || !s.isOwn(item) || ast.IsStar(item.Expr) {
			return
		}
		end := " AS string)"
		if name, bare := item.Expr.(*ast.Column); bare && item.Alias == nil {
			end += " AS " + s.File.Slice(name.Parts[len(name.Parts)-1].Span())
		}
		option.Edits = append(option.Edits, wrapOption("", "cast(", item.Expr.Span(), end).Edits...)
	}
	s.Report(analysis.Finding{
		Span: others[0].Node.Span(), Subject: "union " + column[0].Name, Cause: "a UNION of a string and another type", Options: []analysis.Option{option},
		Message: s.contrast("makes a string of this "+others[0].Column.Type.String()+" to match another branch of the UNION", "rejects the two types") + " Cast it to a string.",
	})
}
