package rules

import (
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
)

// dateSample shows in which format an expression gives its dates, by one value that it could have.
type dateSample struct {
	text string
	// written says that text is the value of a literal, and not just an example.
	written bool
	// typed marks a DATE or TIMESTAMP, to which Hive converts a string that it is compared with.
	typed bool
	// because says how the format of a stored column or a variable is known, as the end of a sentence.
	because string
}

const sampleDay, sampleTime = "2024-03-15", "2024-03-15 16:27:48"

// dateSamples works out the samples of a statement's expressions.
type dateSamples struct {
	// learnt holds the samples of stored columns and variables whose format the statement itself shows.
	learnt map[unknownValue]dateSample
	// known caches the samples of calls, which keeps the work linear where expressions build on each other.
	known map[*query.Expr]dateSample
}

// unknownValue is a column that nothing in the statement computes, or a string with a variable in it.
type unknownValue struct {
	column   *query.Column
	variable string
}

func unknownValueOf(e *query.Expr) (unknownValue, bool) {
	if e = e.Source(); e.Kind == query.ColumnRef {
		return unknownValue{column: e.Column}, true
	}
	return unknownValue{variable: e.Text}, e.Kind == query.Literal && e.HasHole()
}

// of returns an expression's sample, whose text is empty when nothing is known.
func (d *dateSamples) of(e *query.Expr) dateSample {
	e = e.Source()
	if e.Kind != query.Call {
		return d.ofLeaf(e)
	}
	sample, seen := d.known[e]
	if !seen {
		if sample = d.ofCall(e); len(sample.text) > 2*len(sampleTime) {
			sample = dateSample{}
		}
		if d.known == nil {
			d.known = map[*query.Expr]dateSample{}
		}
		d.known[e] = sample
	}
	return sample
}

func (d *dateSamples) ofLeaf(e *query.Expr) dateSample {
	switch {
	case e.Type.IsTime():
		return sampleOfType(e.Type)
	case e.Kind == query.Literal && !e.HasHole() && (e.Type.IsString() || e.Type.IsInteger()):
		return dateSample{text: e.Text, written: true}
	case e.Kind == query.ColumnRef && e.Column.Expr != nil:
		if call := e.Column.Expr; len(call.Args) == 1 && (call.Func == "min" || call.Func == "max") {
			return d.of(call.Args[0])
		}
	case e.Kind == query.ColumnRef && e.Column.Partition:
		if sample := partitionSample(e.Column); sample.text != "" {
			return sample
		}
	}
	if value, ok := unknownValueOf(e); ok {
		return d.learnt[value]
	}
	return dateSample{}
}

func sampleOfType(t hive.Type) dateSample {
	if t.Kind == hive.Date {
		return dateSample{text: sampleDay, typed: true}
	}
	return dateSample{text: sampleTime, typed: true}
}

// partitionSample returns the catalog's first partition value, if the last one has the same format.
func partitionSample(column *query.Column) dateSample {
	scan := column.Scan()
	if scan == nil || scan.Table == nil || len(scan.Table.PerPartition) == 0 {
		return dateSample{}
	}
	listed := scan.Table.PerPartition
	first, _ := listed[0].Spec.Value(column.Name)
	last, _ := listed[len(listed)-1].Spec.Value(column.Name)
	if form := dates.FormOf(first); form == "" || last != catalog.DefaultPartition && dates.FormOf(last) != form {
		return dateSample{}
	}
	return dateSample{text: first, because: "the catalog's partitions show"}
}

func (d *dateSamples) ofCall(call *query.Expr) dateSample {
	switch args := call.Args; {
	case call.Func == "from_unixtime" && len(args) == 1:
		return dateSample{text: sampleTime}
	case (call.Func == "from_unixtime" || call.Func == "date_format") && len(args) == 2:
		return printedSample(args[1])
	case slices.Contains([]string{"to_date", "date_add", "date_sub"}, call.Func): // strings before Hive 2.1
		return dateSample{text: sampleDay, typed: true}
	case call.Func == "last_day" || call.Func == "next_day" || call.Func == "add_months" && len(args) == 2:
		return dateSample{text: sampleDay}
	case call.Type.IsTime():
		return sampleOfType(call.Type)
	case len(args) == 0:
		return dateSample{}
	}
	return d.ofTextFunction(call)
}

func printedSample(pattern *query.Expr) dateSample {
	text, known := textOf(pattern)
	if !known {
		return dateSample{}
	}
	meant, _ := dates.Mend(text) // date-pattern reports any mistake in the pattern
	text, _ = dates.ParsePattern(meant).Sample()
	return dateSample{text: text}
}

// ofTextFunction applies to the sample the functions with which people change a date's format by hand.
func (d *dateSamples) ofTextFunction(call *query.Expr) dateSample {
	var change func(string) string
	switch args := call.Args; call.Func {
	case "trim", "string", "cast":
		change = func(text string) string {
			if call.Type.Kind == hive.String || call.Type.IsInteger() && isDigits(text) {
				return text
			}
			return ""
		}
	case "substr", "substring":
		change = func(text string) string { return substring(text, args[1:]) }
	case "replace", "regexp_replace":
		change = func(text string) string { return replaced(text, args[1:]) }
	case "concat":
		change = func(text string) string { return d.followedBy(text, args[1:]) }
	default:
		return dateSample{}
	}
	sample := d.of(call.Args[0])
	if sample.text == "" {
		return sample
	}
	return dateSample{text: change(sample.text), because: sample.because}
}

func (d *dateSamples) followedBy(text string, rest []*query.Expr) string {
	for _, arg := range rest {
		part := d.of(arg).text
		if part == "" || len(text) > len(sampleTime) {
			return ""
		}
		text += part
	}
	return text
}

func substring(text string, bounds []*query.Expr) string {
	numbers := [2]int{1, len(text)}
	for i, bound := range bounds[:min(len(bounds), 2)] {
		n, err := strconv.Atoi(bound.Text)
		if bound.Kind != query.Literal || err != nil || n < 0 {
			return ""
		}
		numbers[i] = min(n, len(text)+1)
	}
	letters := []rune(text)
	start := min(max(numbers[0]-1, 0), len(letters))
	return string(letters[start:min(start+numbers[1], len(letters))])
}

// replaced applies replace or regexp_replace to a text. It returns "" unless the call replaces one separator,
// which both functions treat alike.
func replaced(text string, args []*query.Expr) string {
	if len(args) != 2 {
		return ""
	}
	old, oldKnown := textOf(args[0])
	with, withKnown := textOf(args[1])
	if !oldKnown || !withKnown || len(old) != 1 || !strings.ContainsAny(old, "-/:_ ") {
		return ""
	}
	return strings.ReplaceAll(text, old, with)
}

// isScannedColumn reports whether e is a column straight from a table. One that has passed through a subquery or CTE
// may have other readers, for which this filter does not hold.
func isScannedColumn(e *query.Expr) bool {
	return e.Kind == query.ColumnRef && e.Column.Scan() != nil && e.Column == e.Column.Origin()
}

// learn finds what the statement shows of its unknown values: a WHERE that equates a column with a date,
// or a pattern with which a variable is read. A value that shows two formats stays unknown.
func (d *dateSamples) learn(p *analysis.Pass) {
	learnt := map[unknownValue]dateSample{}
	note := func(e *query.Expr, sample dateSample) {
		if value, ok := unknownValueOf(e); ok && dates.FormOf(sample.text) != "" {
			if earlier, seen := learnt[value]; seen && dates.Shape(earlier.text) != dates.Shape(sample.text) {
				sample = dateSample{}
			}
			learnt[value] = sample
		}
	}
	for _, call := range p.Calls() {
		if readsDate(call.Func) && len(call.Args) == 2 && call.Args[0].Kind == query.Literal {
			// A pattern with dashes also reads the start of a longer text.
			if sample := printedSample(call.Args[1]); isDigits(sample.text) {
				note(call.Args[0], dateSample{text: sample.text, because: "the pattern that reads it in this statement shows"})
			}
		}
	}
	d.learnt = learnt
	for filter := range ownOps[*query.Filter](p) {
		for _, cond := range filter.Conditions {
			eachComparison(cond, func(op string, column, value *query.Expr) {
				if op == "=" && isScannedColumn(column) && !d.of(value).typed {
					note(column, dateSample{text: d.of(value).text, because: "the WHERE clause shows"})
				}
			})
		}
	}
	clear(d.known)
}
