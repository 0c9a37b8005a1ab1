package rules

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

var datePattern = analysis.Rule{
	ID: "date-pattern", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A date pattern with a letter that means something else, such as YYYY or mm",
	Check:   checkDatePatterns,
}

// patternSlips say what Hive makes of each slip when it prints a date, and when it reads one if that differs.
var patternSlips = [...]struct{ printing, reading string }{
	dates.PercentCodes:      {printing: "Hive has no % codes: it prints each % as it is, and reads the next letter as a Java pattern letter.", reading: "Hive has no % codes, so the result is NULL."},
	dates.OracleCodes:       {printing: "HH24, MI and MON are Oracle's codes. With them Hive gives NULL or a wrong text, or fails."},
	dates.UnknownLetter:     {printing: "A letter that has no meaning in a pattern must stand in quotes, or Hive gives NULL or fails."},
	dates.MinuteForMonth:    {printing: "mm is the minute, not the month.", reading: "mm is the minute, so every date falls in January, or is NULL on Hive 4."},
	dates.MonthForMinute:    {printing: "MM is the month, not the minute."},
	dates.DayOfYear:         {printing: "DD is the day of the year, not of the month."},
	dates.FractionForSecond: {printing: "SS is a fraction of a second, so the seconds are lost."},
	dates.SecondForFraction: {printing: "A lower-case s is the second, not a fraction of it."},
	dates.TooWide:           {printing: "A field of three letters is padded to three digits, and Hive 4 fails on it."},
	dates.WeekYear: {
		printing: "YYYY is the year of the week, so the last days of December can come out in the next year.",
		reading:  "YYYY is the year of the week, so every date becomes the first day of that year's first week, or NULL on Hive 4.",
	},
	dates.CalendarYear: {printing: "The last days of December can lie in week 1, and yyyy then puts them in the first week of the old year."},
	dates.TwelveHours:  {printing: "hh runs from 01 to 12, so 15:00 comes out as 03:00.", reading: "hh runs from 01 to 12, so 12:30 is read as 00:30, and Hive 4 loses the time or gives NULL."},
}

func checkDatePatterns(p *analysis.Pass) {
	if len(p.Calls()) == 0 {
		return
	}
	c := patternCheck{
		undone: map[*ast.Call]bool{}, timeDropped: map[*ast.Call]bool{},
		weekly: sync.OnceValue(func() bool { return countsWeeks(p) }),
		inputs: sync.OnceValue(func() map[ast.Expr]hive.Type { return typesRead(p) }),
	}
	eachBuiltInCall(p, func(call *ast.Call) {
		if inner := innerCall(call); inner != nil && (keepsOnlyDate(call) || call.Name == "from_unixtime" && c.timeDropped[call]) {
			c.timeDropped[inner] = true
		}
		if literal := patternOf(call); literal != nil {
			c.check(call, literal)
		}
	})
	for i := range c.found {
		if c.misreads && c.misprints { // the two may cancel out by way of a subquery
			c.found[i].Harm = analysis.Possible
		}
	}
	c.found.report(p)
}

// patternCheck must see a statement's outer calls before the calls in their arguments.
type patternCheck struct {
	// undone holds the calls whose mistakes cancel out.
	undone map[*ast.Call]bool
	// timeDropped holds the calls whose result loses its time of day afterwards.
	timeDropped map[*ast.Call]bool
	weekly      func() bool
	inputs      func() map[ast.Expr]hive.Type
	// misreads and misprints say that the statement reads, or prints, a date with mm in place of MM.
	misreads, misprints bool
	found               findingGroup
}

func (c *patternCheck) check(call *ast.Call, literal *ast.Literal) {
	meant, mistakes := dates.Mend(literal.Value)
	if len(mistakes) == 0 || strings.Trim(literal.Value, "Y") == "" && c.weekly() || c.inputs()[call].IsTime() {
		return
	}
	finding := patternFinding(call, literal, meant, mistakes)
	if readsDate(call.Name) && !c.inputs()[call].IsString() {
		finding.Harm = analysis.Possible
	}
	if slices.Contains(mistakes, dates.MinuteForMonth) {
		c.misreads, c.misprints = c.misreads || readsDate(call.Name), c.misprints || !readsDate(call.Name)
	}
	if inner := readingUndoneBy(call, mistakes); inner != nil {
		c.undone[call], c.undone[inner] = true, true
	}
	switch {
	case c.undone[call]:
		finding.Subject, finding.Harm = "round trip", analysis.Possible
		finding.Message = "The pattern that reads this date and the one that prints it have the same wrong letter. " +
			"The two mistakes cancel out up to Hive 3.1, but Hive 4 gives NULL or loses the time. Write MM for the month and ss for the second."
		c.found.addWhere(readsDatesStrictly, finding)
	case !c.timeDropped[call] || !slices.Equal(mistakes, []dates.Slip{dates.TwelveHours}):
		c.found.add(finding)
	case readsDate(call.Name):
		finding.Message = "hh runs from 01 to 12, so Hive 4 gives NULL for any later hour. Write " + stringLiteral(meant) + "."
		c.found.addWhere(readsDatesStrictly, finding)
	}
}

// innerCall returns a call's first argument if that is a call too.
func innerCall(call *ast.Call) *ast.Call {
	if len(call.Args) == 0 {
		return nil
	}
	inner, _ := ast.Unparen(call.Args[0]).(*ast.Call)
	return inner
}

// keepsOnlyDate reports a call whose result does not depend on its argument's time of day.
func keepsOnlyDate(call *ast.Call) bool {
	switch call.Name {
	case "date", "to_date", "date_add", "date_sub", "datediff", "year", "month", "day":
		return true
	case "from_unixtime", "date_format":
		return patternOf(call) != nil && !strings.ContainsAny(patternOf(call).Value, "HhkKa")
	}
	return false
}

func patternFinding(call *ast.Call, literal *ast.Literal, meant string, mistakes []dates.Slip) analysis.Finding {
	finding := analysis.Finding{Span: literal.Span(), Subject: literal.Value, Options: rewriting(literal.Span(), stringLiteral(meant))}
	for _, mistake := range mistakes {
		text := patternSlips[mistake].printing
		if readsDate(call.Name) && patternSlips[mistake].reading != "" {
			text = patternSlips[mistake].reading
		}
		finding.Message += text + " "
		if spoilsEveryDate(mistake, call, meant) {
			finding.Harm = analysis.Certain
		}
	}
	finding.Message += fmt.Sprintf("Write %s.", stringLiteral(meant))
	return finding
}

// spoilsEveryDate reports whether a mistake is sure to give wrong values. The other mistakes harm only some dates
// or may be meant, and % codes mostly mark a script for another engine.
func spoilsEveryDate(mistake dates.Slip, call *ast.Call, meant string) bool {
	switch mistake {
	case dates.OracleCodes, dates.UnknownLetter, dates.MinuteForMonth, dates.MonthForMinute:
		return true
	case dates.WeekYear:
		return readsDate(call.Name) && len(meant) > len("yyyy")
	}
	return false
}

// typesRead returns the type of what each unix_timestamp is given. For a DATE or TIMESTAMP it ignores its pattern.
func typesRead(p *analysis.Pass) map[ast.Expr]hive.Type {
	types := map[ast.Expr]hive.Type{}
	for _, call := range p.Calls() {
		if readsDate(call.Func) && len(call.Args) > 0 {
			types[call.Node] = call.Args[0].Type
		}
	}
	return types
}

func readsDate(function string) bool {
	return function == "unix_timestamp" || function == "to_unix_timestamp"
}

// patternOf returns the date pattern that a call is given, or nil.
func patternOf(call *ast.Call) *ast.Literal {
	switch call.Name {
	case "date_format", "from_unixtime", "unix_timestamp", "to_unix_timestamp":
		return stringAt(call, 1)
	case "add_months":
		return stringAt(call, 2)
	}
	return nil
}

// readingUndoneBy returns the inner call of from_unixtime(unix_timestamp(x, 'yyyymmdd'), 'yyyy-mm-dd'), in which
// the month is read and printed as the minute, and so comes out right. It returns nil for any other call.
func readingUndoneBy(call *ast.Call, mistakes []dates.Slip) *ast.Call {
	inner := innerCall(call)
	if inner != nil && call.Name == "date_format" && inner.Name == "from_unixtime" && len(inner.Args) == 1 {
		inner = innerCall(inner)
	}
	if inner == nil || readsDate(call.Name) || !readsDate(inner.Name) || patternOf(inner) == nil {
		return nil
	}
	_, innerMistakes := dates.Mend(patternOf(inner).Value)
	lossy := func(mistake dates.Slip) bool {
		return mistake != dates.MinuteForMonth && mistake != dates.FractionForSecond
	}
	if !slices.Equal(mistakes, innerMistakes) || slices.ContainsFunc(mistakes, lossy) {
		return nil
	}
	return inner
}

// countsWeeks reports a statement that numbers weeks, and so has a use for their year.
func countsWeeks(p *analysis.Pass) bool {
	return slices.ContainsFunc(p.InnerNodes(), func(node ast.Node) bool {
		call, ok := node.(*ast.Call)
		return ok && (call.Name == "weekofyear" || patternOf(call) != nil && dates.ParsePattern(patternOf(call).Value).Has("w"))
	})
}

// readsDatesStrictly reports whether unix_timestamp uses Java's DateTimeFormatter, which rejects loosely fitting text.
func readsDatesStrictly(s session.Session) bool {
	return s.Version() >= hive.V40 && !strings.EqualFold(s.Get("hive.datetime.formatter").Value, "simple")
}
