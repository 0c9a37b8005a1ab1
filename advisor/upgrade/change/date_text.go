package change

import (
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
)

// This file says what the functions that take no pattern make of a text, by its form and the release.

// dateReader is a family of functions that read text in one way.
type dateReader int

const (
	dateCast dateReader = iota
	timestampCast
	// dayReader returns a date, as to_date does.
	dayReader
	// partReader needs only the date, as year and datediff do.
	partReader
	// clockReader returns a part of the time, as hour does.
	clockReader
	// secondsReader is unix_timestamp without a pattern.
	secondsReader
	// momentReader takes the time if it can read one, and otherwise the date.
	momentReader
)

func readerOf(call *query.Expr) (dateReader, bool) {
	switch call.Func {
	case "cast":
		if call.Type.Kind == hive.Date {
			return dateCast, true
		}
		return timestampCast, call.Type.Kind == hive.Timestamp
	case "from_utc_timestamp", "to_utc_timestamp":
		return timestampCast, true
	case "to_date", "date_add", "date_sub", "last_day", "next_day", "trunc":
		return dayReader, true
	case "datediff", "year", "quarter", "month", "day", "dayofmonth", "dayofweek", "weekofyear", "add_months":
		return partReader, true
	case "hour", "minute", "second":
		return clockReader, true
	case "unix_timestamp", "to_unix_timestamp":
		return secondsReader, len(call.Args) == 1
	}
	return momentReader, call.Func == "months_between" || call.Func == "date_format"
}

// The generations of Hive's date parsers, which were recorded on Hive 1.2, 2.3, 3.1 and 4.0.
const (
	hive1 = iota
	hive2
	hive3
	hive4
)

// timeInDateCast is accepted by a build of Hive 1 that casts text to DATE as Hive 2 does.
const timeInDateCast session.Construct = "a date with a time in a cast to DATE"

func generationOf(s session.Session, r dateReader) int {
	switch release := behavesAs(s); {
	case release >= hive.V40:
		return hive4
	case release >= hive.V31:
		return hive3
	case release >= hive.V20, r == dateCast && s.Profile().Allows(timeInDateCast, false):
		return hive2
	}
	return hive1
}

// reading returns the letter for what a call makes of a text of this form on a cluster.
func (form textForm) reading(r dateReader, call *query.Expr, text string, s session.Session) byte {
	generation := generationOf(s, r)
	letter := strings.Fields(form.readings)[r][generation]
	switch {
	case letter == 't' && call.Func == "date_format" && !printsTime(call):
		letter = 'd'
	case letter == '-':
		return letter
	}
	if generation == hive3 && call.Is("day", "add_months", "date_format", "months_between") && isOld(text) {
		return 'm'
	}
	if countsJulian(call, text, generation) {
		return 'j'
	}
	return letter
}

func printsTime(call *query.Expr) bool {
	pattern, known := patternOf(call)
	return !known || pattern.Has("HhkKmsSa")
}

func isOld(text string) bool {
	year, _, _ := strings.Cut(text, "-")
	return len(year) < len("yyyy") || len(year) == len("yyyy") && text < gregorianFrom
}

// countsJulian reports a result that rests on the old calendar.
func countsJulian(call *query.Expr, text string, generation int) bool {
	if !isOld(text) {
		return false
	}
	// Ten days of October 1582 were skipped.
	if generation < hive3 && strings.HasPrefix(text, "1582") && text > "1582-10-04" && !call.Is("year", "quarter", "month", "trunc", "last_day") {
		return true
	}
	switch call.Func {
	case "datediff", "next_day", "dayofweek":
		return generation < hive3
	case "unix_timestamp", "to_unix_timestamp":
		return generation < hive4
	}
	return false
}

func (s sides) checkDateText(call *query.Expr) {
	r, reads := readerOf(call)
	if !reads {
		return
	}
	args := call.Args[:1]
	if call.Func == "datediff" || call.Func == "months_between" {
		args = call.Args
	}
	for _, arg := range args {
		sample, known := sampleOf(arg)
		if r == clockReader && arg.Type.Kind == hive.Date {
			sample, known = plainDate, true
		}
		if known {
			s.compareReadings(r, call, strings.TrimSpace(sample), analysis.Certain)
		} else if sample, known = likelyText(arg); known {
			s.compareReadings(r, call, strings.TrimSpace(sample), analysis.Possible)
		}
	}
}

func (s sides) compareReadings(r dateReader, call *query.Expr, text string, harm analysis.Harm) {
	form, readable := formOf(text)
	if !readable {
		return
	}
	before, after := form.reading(r, call, text, withBackports(s.from)), form.reading(r, call, text, withBackports(s.to))
	if before == after { // an earlier service pack may lack what was backported
		after = form.reading(r, call, text, s.to)
	}
	if before == after || s.from.Profile() == s.to.Profile() {
		return
	}
	advice := "Give it a valid date in the form that it expects, and compare the results on both clusters."
	if strings.ContainsAny(string([]byte{before, after}), "jm") {
		form.cause, form.name, advice = oldDates, oldDates, "If the date only marks a missing value, use a later one."
	}
	given := "This call gets "
	if harm == analysis.Possible {
		given = "This call may get "
	}
	s.reportAssumingServicePack(analysis.Finding{
		Span: call.Node.Span(), Subject: form.name, Cause: form.cause + ": " + form.name, Harm: harm,
		Message: given + form.name + ". " + s.contrast(readingWords[before], readingWords[after]) + " " + advice,
	})
}
