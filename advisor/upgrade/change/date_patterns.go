package change

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/source"
)

const (
	formatter = "hive.datetime.formatter"
	// year10000 is the start of the year 10000, in seconds since 1970.
	year10000 = 253_402_300_800
)

// hasStrictPatterns reports Java's DateTimeFormatter in place of SimpleDateFormat. CDP has it from 7.1.7 SP2.
func hasStrictPatterns(s session.Session) bool {
	return sinceOrBackported(hive.V40)(s) && !strings.EqualFold(s.Get(formatter).Value, "simple")
}

// patternDifference is one way in which SimpleDateFormat and DateTimeFormatter differ.
func patternDifference(what, older, newer, advice string) difference {
	return difference{cause: what, isNew: hasStrictPatterns, older: older, newer: newer, advice: advice}
}

const (
	strictParsing = "a date pattern that is read strictly"
	otherLetters  = "a date pattern whose letters mean something else"
)

func (s sides) checkPattern(call *query.Expr) {
	parses := call.Func == "unix_timestamp" || call.Func == "to_unix_timestamp"
	if call.Func == "from_unixtime" {
		s.checkFarYear(call)
	}
	if !parses && call.Func != "from_unixtime" && call.Func != "date_format" || len(call.Args) != 2 || !s.differs(hasStrictPatterns) {
		return
	}
	switch pattern, known := patternOf(call); {
	case !known:
	case !parses:
		s.checkPrinting(call, pattern)
	case !call.Args[0].Type.IsTime():
		s.checkParsing(call, pattern)
	}
}

// checkFarYear covers milliseconds that are given in the place of seconds.
func (s sides) checkFarYear(call *query.Expr) {
	seconds, f := call.Args[0], analysis.Finding{}
	isThousand := func(e *query.Expr) bool { return e.Kind == query.Literal && e.Text == "1000" }
	switch pattern, _ := patternOf(call); {
	case !strings.Contains(pattern.String(), "yyyy"):
		return
	case seconds.Func == "*" && seconds.Type.Kind == hive.BigInt && slices.ContainsFunc(seconds.Args, isThousand):
		f.Harm = analysis.Possible
	case seconds.Kind != query.Literal || intOf(seconds.Text) < year10000:
		return
	}
	s.reportDifference(patternDifference(looseDates, "prints this year as it is", "puts a + before a year past 9999", "The number may be milliseconds."), seconds.Node.Span(), f)
}

func (s sides) checkPrinting(call *query.Expr, pattern dates.Pattern) {
	for i, field := range pattern {
		older, newer, portable := printedField(field, call.Func == "from_unixtime" || call.Args[0].Type.Kind == hive.Date)
		if older == "" {
			continue
		}
		f := analysis.Finding{Options: s.restoreOption(formatter, "SIMPLE")}
		if strings.IndexByte("SDF", field.Letter) >= 0 { // some values print alike
			f.Harm = analysis.Possible
		}
		if portable != "" {
			mended := slices.Clone(pattern)
			mended[i].Written = portable
			f.Options = append(s.withPattern(call, mended), f.Options...)
		}
		s.reportDifference(patternDifference(otherLetters, "takes "+field.Written+" for "+older, "takes "+field.Written+" for "+newer, ""), call.Args[1].Node.Span(), f)
		return
	}
}

// printedField says what a field means to the older and the newer formatter, or "" if they agree.
// portable, if there is one, is a spelling that has the older meaning in both.
func printedField(field dates.Field, wholeSeconds bool) (older, newer, portable string) {
	width := len(field.Written)
	switch letter := field.Letter; {
	case letter == 0 && field.Written[0] != '\'' && strings.ContainsAny(field.Written, "[]{}#"):
		return "plain text", "a part of the pattern's own syntax", "'" + field.Written + "'"
	case letter == 'u':
		return "the day of the week", "the year", ""
	case letter == 'F':
		return "the week of the month", "a day of the week", ""
	case letter == 'S' && width != 3 && !wholeSeconds:
		return "the number of milliseconds", "so many digits of the fraction", ""
	case letter == 'D' && width == 2:
		return "the day of the year", "a number that has to be under 100", ""
	case (letter == 'E' || letter == 'M') && width > 4:
		return "the full name", "its initial at most", field.Written[:4]
	case letter == 'Z' && width > 3:
		return "an offset such as +0800", "one such as GMT+08:00", "Z"
	case strings.IndexByte("dHhKkmsw", letter) >= 0 && width > 2, (letter == 'a' || letter == 'W') && width > 1:
		return "a padded value", "a mistake", ""
	case strings.IndexByte("QqecAnNVOx", letter) >= 0:
		return "a mistake", "a field", ""
	}
	return "", "", ""
}

// withPattern returns the option that changes a call's pattern, if that is written in the call.
func (s sides) withPattern(call *query.Expr, pattern dates.Pattern) []analysis.Option {
	literal, quote := call.Args[1], "'"
	if strings.Contains(pattern.String(), "'") {
		quote = `"`
	}
	if literal.Kind != query.Literal || strings.ContainsAny(pattern.String(), `"\;`) {
		return nil
	}
	quoted := quote + pattern.String() + quote
	return []analysis.Option{{Title: quoted, Safe: true, Edits: []source.Edit{source.Replace(literal.Node.Span(), quoted)}}}
}
