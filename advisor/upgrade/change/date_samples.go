package change

import (
	"strings"

	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
)

// This file works out in which form a statement writes its dates.

const plainDate = "2024-03-15"

// patternOf returns the date pattern in a call's second argument, or the one that Hive takes without it.
func patternOf(call *query.Expr) (dates.Pattern, bool) {
	pattern, known := "yyyy-MM-dd HH:mm:ss", true
	if len(call.Args) > 1 {
		pattern, known = stringValue(call.Args[1])
	}
	return dates.ParsePattern(pattern), known
}

// sampleOf returns an example of an expression's values, if the statement shows in which form they are written.
func sampleOf(e *query.Expr) (string, bool) {
	switch e = e.Source(); {
	case e.Kind != query.Call:
		return stringValue(e)
	case e.Func == "from_unixtime" || e.Func == "date_format":
		pattern, known := patternOf(e)
		sample, modelled := pattern.Sample()
		return sample, known && modelled
	case e.Func == "last_day" || e.Func == "next_day" || e.Func == "add_months" && len(e.Args) == 2:
		return plainDate, true
	case isPrefix(e):
		sample, known := sampleOf(e.Args[0])
		letters := []rune(sample)
		return string(letters[:min(len(letters), intOf(e.Args[2].Text))]), known
	case e.Func == "cast" && e.Type.IsString() && e.Args[0].Type.Kind == hive.Date:
		return plainDate, true
	}
	return "", false
}

// isPrefix reports substr(x, 1, n) with a number for n.
func isPrefix(e *query.Expr) bool {
	return e.Is("substr") && len(e.Args) == 3 && (e.Args[1].Text == "1" || e.Args[1].Text == "0") && intOf(e.Args[2].Text) > 0
}

// usualTime stands for a stored value that the statement cuts up as a date. April has no 31st, so a day '31' joined to it shows.
const usualTime = "2024-04-15 16:27:48"

// likelyText is sampleOf for a date that the statement builds from parts of columns. It assumes that those are
// written as Hive prints dates, so a finding that rests on it is only possible.
func likelyText(e *query.Expr) (string, bool) {
	if sample, known := sampleOf(e); known {
		return sample, true
	}
	switch e = e.Source(); {
	case e.Func == "year":
		return usualTime[:len("yyyy")], true
	case e.Func == "cast" && e.Type.IsString() && e.Args[0].Type.Kind == hive.Timestamp:
		return usualTime + ".5", true
	case isPrefix(e):
		return usualTime[:min(len(usualTime), intOf(e.Args[2].Text))], true
	case e.Is("substr") && len(e.Args) > 1 && intOf(e.Args[1].Text) == len(plainDate)+2:
		clock := usualTime[len(plainDate)+1:]
		if len(e.Args) > 2 {
			clock = clock[:min(len(clock), max(intOf(e.Args[2].Text), 0))]
		}
		return clock, true
	case e.Func == "concat" && len(e.Args) > 1:
		return joinedText(e.Args)
	}
	return "", false
}

// joinedText is likelyText for concat. It takes an unknown first part for a date if a time follows it.
func joinedText(parts []*query.Expr) (string, bool) {
	var rest strings.Builder
	for _, part := range parts[1:] {
		if part.Source().Func == "concat" { // keeps a chain of subqueries from multiplying the work
			return "", false
		}
		text, known := likelyText(part)
		if !known {
			return "", false
		}
		rest.WriteString(text)
	}
	first, known := likelyText(parts[0])
	if !known && strings.IndexAny(rest.String(), " T") == 0 {
		first, known = plainDate, true
	}
	return first + rest.String(), known
}
