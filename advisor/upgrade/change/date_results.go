package change

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
)

// This file follows the result of to_date, date_add and date_sub, which was a string before Hive 2.1.

var dateResult = difference{
	cause: "to_date, date_add and date_sub give a DATE", isNew: since(hive.V21), older: "gets a string from this call",
	advice: "To keep the string, cast the call's result to one.",
}

func isDateCall(e *query.Expr) bool { return e.Is("to_date", "date_add", "date_sub") }

func (s sides) givesDate(e *query.Expr) bool {
	e = e.Source()
	return isDateCall(e) && s.isOwn(e.Node)
}

func (s sides) reportDateResult(call *query.Expr, effect string, f analysis.Finding) {
	c, at := dateResult, call.Source().Node.Span()
	c.newer = "gets a DATE, " + effect
	if f.Harm != analysis.Harmless {
		f.Options = []analysis.Option{wrapOption("cast(... AS string)", "cast(", at, " AS string)")}
	}
	s.reportDifference(c, at, f)
}

func (s sides) checkDateResultIn(e *query.Expr) {
	if !s.gains(dateResult.isNew) {
		return
	}
	if left, right := comparedSides(e); left != nil {
		for _, other := range right {
			s.checkDateComparison(left, other)
			s.checkDateComparison(other, left)
		}
		return
	}
	i := slices.IndexFunc(e.Args, s.givesDate)
	if i < 0 {
		return
	}
	switch date := e.Args[i]; e.Func {
	case "concat_ws", "length", "instr", "locate", "find_in_set", "str_to_map", "levenshtein", "soundex", "encode":
		s.reportDateResult(date, "which "+e.Func+" rejects", analysis.Finding{Category: analysis.Fails})
	case "hash", "+", "-":
		if !slices.ContainsFunc(e.Args, func(arg *query.Expr) bool { return arg.Type.IsInterval() }) {
			s.reportDateResult(date, "for which "+e.Func+" has another result", analysis.Finding{})
		}
	case "cast":
		if e.Type.Kind == hive.Timestamp && behavesAs(s.from) < hive.V20 {
			s.reportDateResult(date, "which a cast turns into a timestamp and not into NULL", analysis.Finding{Harm: analysis.Harmless})
		}
	case "unix_timestamp", "to_unix_timestamp":
		if pattern, known := patternOf(e); known && pattern.String() != "yyyy-MM-dd" {
			s.reportDateResult(date, "for which "+e.Func+" needs no pattern", analysis.Finding{})
		}
	}
}

// checkDateComparison is quiet when the other side is written as yyyy-MM-dd, since text and dates then compare alike.
func (s sides) checkDateComparison(date, other *query.Expr) {
	if !s.givesDate(date) {
		return
	}
	if sample, known := sampleOf(other); known && dates.Shape(sample) != dates.Shape(plainDate) {
		s.reportDateResult(date, "so the text beside it is read as a date too, and may lose its time or become NULL", analysis.Finding{Harm: analysis.Possible})
	}
}

func (s sides) checkNewDateColumns() {
	if !s.gains(dateResult.isNew) {
		return
	}
	s.eachOutput(func(sink *query.Sink) bool { return sink.Kind == query.ToNewTable }, func(_ *query.Sink, field query.Field, e *query.Expr) {
		if s.givesDate(e) {
			s.reportDateResult(e, "so the new table's column "+field.Name+" has another type", analysis.Finding{Harm: analysis.Possible})
		}
	})
}

// checkDateAgainstColumns covers a stored string that is compared with to_date, date_add or date_sub.
// Once those give a DATE the string is cast to one, which changes nothing only if it is written as a date is.
func (s sides) checkDateAgainstColumns() {
	if !s.gains(dateResult.isNew) {
		return
	}
	var pairs [][2]*query.Expr
	samples := map[*query.Column]string{}
	note := func(value, other *query.Expr) {
		column := storedText(value)
		if column == nil {
			return
		}
		if s.givesDate(other) {
			pairs = append(pairs, [2]*query.Expr{value, other})
		} else if sample, known := sampleOf(other); known && dates.FormOf(sample) != "" {
			samples[column] = sample
		}
	}
	s.eachCall(func(e *query.Expr) {
		if e.Is("unix_timestamp", "to_unix_timestamp") && len(e.Args) == 2 && storedText(e.Args[0]) != nil {
			if pattern, known := patternOf(e); known && pattern.String() != "yyyy-MM-dd" { // that one also reads a date with a time
				samples[storedText(e.Args[0])], _ = pattern.Sample()
			}
		}
		left, right := comparedSides(e)
		for _, other := range right {
			note(left, other)
			note(other, left)
		}
	})
	for _, pair := range pairs {
		column := storedText(pair[0])
		s.reportColumnCast(pair[1], column.Name, samples[column])
	}
}

// storedText returns the table's column that a value is, if that may be a string.
func storedText(e *query.Expr) *query.Column {
	if e = e.Source(); e.Kind == query.ColumnRef && e.Column.Scan() != nil && (e.Type.IsString() || !e.Type.Known()) {
		return e.Column
	}
	return nil
}

func (s sides) reportColumnCast(date *query.Expr, column, sample string) {
	switch {
	case sample == "":
		s.reportDateResult(date, "so other rows match if "+column+" holds text in another form than yyyy-MM-dd, such as a date with a time",
			analysis.Finding{Harm: analysis.Harmless, Subject: column})
	case dates.Shape(sample) != dates.Shape(plainDate):
		s.reportDateResult(date, "so "+column+", which this statement shows to be written like '"+sample+"', is read as a date too, and loses its time or becomes NULL",
			analysis.Finding{Harm: analysis.Possible, Subject: column})
	}
}
