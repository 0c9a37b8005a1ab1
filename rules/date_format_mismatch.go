package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

var dateFormatMismatch = analysis.Rule{
	ID: "date-format-mismatch", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A date in a format that its function cannot read, or that differs from the date it is compared with",
	Check: func(p *analysis.Pass) {
		if len(p.Calls()) == 0 {
			return
		}
		c := dateCheck{p: p}
		c.samples.learn(p)
		for _, call := range p.Calls() {
			if readsDate(call.Func) && len(call.Args) > 0 {
				c.checkUnixTimestamp(call)
			}
			for _, arg := range call.Args[:min(dateArguments(call), len(call.Args))] {
				c.checkArgument(call, arg)
			}
			eachComparison(call, func(op string, left, right *query.Expr) { c.checkComparison(call, op, left, right) })
		}
		c.found.report(p)
	},
}

type dateCheck struct {
	p       *analysis.Pass
	samples dateSamples
	found   findingGroup
	// conditional holds the result of conditionalCalls, once it has been needed.
	conditional map[*query.Expr]bool
}

// dateArguments returns how many of a call's first arguments Hive reads as yyyy-MM-dd.
func dateArguments(call *query.Expr) int {
	switch call.Func {
	case "datediff", "months_between":
		return 2
	case "to_date", "date_add", "date_sub", "add_months", "last_day", "next_day", "date_format", "year", "quarter", "month", "day",
		"dayofmonth", "dayofweek", "weekofyear", "hour", "minute", "second", "from_utc_timestamp", "to_utc_timestamp":
		return 1
	case "trunc":
		if len(call.Args) == 2 && call.Args[1].Type.IsString() {
			return 1
		}
	case "cast", "date", "timestamp":
		if cast, ok := call.Node.(*ast.Cast); call.Type.IsTime() && (!ok || cast.Format == nil) {
			return 1
		}
	}
	return 0
}

// sampleIn returns the sample of a call's operand. It returns none if the format was only inferred and the call is
// conditional, since the statement may be trying several formats in turn.
func (c *dateCheck) sampleIn(call, operand *query.Expr) dateSample {
	sample := c.samples.of(operand)
	if sample.text == "" || sample.because == "" && !c.p.HasVariableIn(call.Node.Span()) {
		return sample
	}
	if c.conditional == nil {
		c.conditional = conditionalCalls(c.p)
	}
	if c.conditional[call] {
		return dateSample{}
	}
	return sample
}

// describe names a value and its format, as the start of a sentence.
func (c *dateCheck) describe(e *query.Expr, sample dateSample) string {
	text := excerpt(c.p, e.Node.Span()) + " has the format " + dates.FormOf(sample.text)
	if sample.because != "" {
		text += ", as " + sample.because
	}
	return text
}

func (c *dateCheck) checkArgument(call, arg *query.Expr) {
	if arg.Node == nil || arg.Type.IsNumeric() || arg.Type.IsTime() {
		return
	}
	sample, reader := c.sampleIn(call, arg), call.Func
	if reader == "cast" {
		reader = "A cast to " + typeName(call.Type)
	}
	switch form := dates.FormOf(sample.text); {
	case sample.written && isImpossibleDate(sample.text):
		c.found.add(findingAt(c.p, arg, fmt.Sprintf("There is no date %s. Depending on the function and the release, Hive rolls it over into a later date or gives NULL.", sample.text)))
	case form != "" && !readsPlainly(sample.text):
		finding := findingAt(c.p, arg, fmt.Sprintf("%s. %s reads only yyyy-MM-dd, and gives NULL for this. Convert the value first.", c.describe(arg, sample), reader))
		if finding.Options = c.asStandardDate(arg, sample); sample.because == "" && !c.p.HasVariableIn(finding.Span) {
			finding.Harm = analysis.Certain
		}
		c.found.add(finding)
	case sample.text == "" && lacksDashes(arg.Source()):
		c.found.add(findingAt(c.p, arg, fmt.Sprintf("%s cannot have the format yyyy-MM-dd. %s reads no other format, and gives NULL.", excerpt(c.p, arg.Node.Span()), reader)))
	}
}

// readsPlainly reports whether Hive's date functions, which take no pattern, read a text as the date that it shows.
func readsPlainly(text string) bool {
	reading := dates.ReadPlain(text)
	return reading == dates.Exact || reading == dates.Loose
}

// isImpossibleDate reports a text such as 2024-02-30. MySQL's 0000-00-00 is a marker that people write on purpose.
func isImpossibleDate(text string) bool {
	return strings.HasPrefix(dates.Shape(text), "9999-9") && text[0] != '0' && dates.ReadPlain(text) == dates.Misread
}

// lacksDashes reports a value whose dashes were removed, or that is cut too short for a year, a month and a day.
func lacksDashes(e *query.Expr) bool {
	if len(e.Args) != 3 {
		return false
	}
	if e.Is("substr") {
		return slices.Contains([]string{"4", "6", "7"}, e.Args[2].Text)
	}
	return (e.Func == "replace" || e.Func == "regexp_replace") && replaced("1-", e.Args[1:]) == "1"
}

// asStandardDate returns the option that gives a value the format yyyy-MM-dd.
func (c *dateCheck) asStandardDate(e *query.Expr, sample dateSample) []analysis.Option {
	form, span := dates.FormOf(sample.text), e.Node.Span()
	switch {
	case form == "yyyy-MM":
		return wrapping(c.p, span, "concat(", ", '-01')")
	case !isSafePattern(form):
		return nil
	case form == "yyyyMMdd" && e.Kind == query.Literal && sample.written && !c.p.HasVariableIn(span):
		return rewriting(span, stringLiteral(withDashes(sample.text)))
	}
	return wrapping(c.p, span, "from_unixtime(unix_timestamp(", ", "+stringLiteral(form)+"))")
}

// isSafePattern reports whether an option may write a format as a pattern. Unless the year comes first, the order
// of day and month is a guess, and Hive 4 cannot read a date without a day.
func isSafePattern(form string) bool {
	return strings.HasPrefix(form, "y") && strings.Contains(form, "d")
}

// withDashes turns a date in the format yyyyMMdd into yyyy-MM-dd.
func withDashes(date string) string { return date[:4] + "-" + date[4:6] + "-" + date[6:] }

// checkUnixTimestamp compares the text that unix_timestamp is given with its pattern.
func (c *dateCheck) checkUnixTimestamp(call *query.Expr) {
	arg, pattern, known := call.Args[0], "yyyy-MM-dd HH:mm:ss", true
	if len(call.Args) > 1 {
		pattern, known = textOf(call.Args[1])
	}
	sample := c.sampleIn(call, arg)
	if !known || sample.typed || sample.text == "" || arg.Node == nil || arg.Type.Kind != hive.String && arg.Type.Known() {
		return
	}
	pattern, _ = dates.Mend(pattern)
	reading, tail := dates.ParsePattern(pattern).Read(sample.text)
	if reading == dates.Exact {
		return
	}
	value, form := excerpt(c.p, arg.Node.Span())+" is the value", dates.FormOf(sample.text)
	if form != "" {
		value = c.describe(arg, sample)
	} else if !sample.written || dates.ReadPlain(sample.text) == dates.Unreadable {
		return
	}
	finding := findingAt(c.p, call, fmt.Sprintf("%s, but the pattern is %s", value, pattern))
	finding.Options = c.withPattern(call, form)
	switch {
	case reading == dates.Unreadable:
		finding.Message += ", so the result is NULL. Give a pattern that fits."
		c.found.add(finding)
	case reading == dates.Misread:
		finding.Message += ", so the result is another date, or NULL on Hive 4. Give a pattern that fits."
		c.found.add(finding)
	case reading == dates.Loose && sample.written && strings.Trim(tail, " 0:.") != "" && !c.p.HasVariableIn(arg.Node.Span()):
		finding.Message += fmt.Sprintf(". Hive ignores %q at the end, and Hive 4 gives NULL. Give a pattern that fits.", tail)
		c.found.add(finding)
	case reading == dates.Loose && !c.p.Session.Profile().IsAny(): // a working idiom on every earlier release
		finding.Message += ". Hive 4 gives NULL unless the pattern covers the whole text digit for digit, and has a year, a month and a day."
		c.found.addWhere(readsDatesStrictly, finding)
	}
}

// withPattern returns the option that gives unix_timestamp another pattern.
func (c *dateCheck) withPattern(call *query.Expr, form string) []analysis.Option {
	switch last := call.Args[len(call.Args)-1]; {
	case !isSafePattern(form) || last.Node == nil:
		return nil
	case len(call.Args) == 1:
		return wrapping(c.p, last.Node.Span(), "", ", "+stringLiteral(form))
	default:
		return rewriting(last.Node.Span(), stringLiteral(form))
	}
}
