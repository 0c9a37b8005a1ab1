package dates

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Slip is a way in which a pattern does not say what its author meant.
type Slip uint8

// The slips, the gravest first.
const (
	// PercentCodes are those of MySQL and strftime: %Y-%m-%d.
	PercentCodes Slip = iota
	// OracleCodes are HH24, MI and MON.
	OracleCodes
	// UnknownLetter is a letter outside quotes that no release knows.
	UnknownLetter
	// MinuteForMonth is yyyy-mm-dd.
	MinuteForMonth
	// MonthForMinute is HH:MM.
	MonthForMinute
	// DayOfYear is yyyy-MM-DD.
	DayOfYear
	// FractionForSecond is HH:mm:SS.
	FractionForSecond
	// SecondForFraction is ss.sss.
	SecondForFraction
	// TooWide is ddd or the like, which pads to three digits or fails.
	TooWide
	// WeekYear is YYYY without a week.
	WeekYear
	// CalendarYear is yyyy with a week, and without a month or a day.
	CalendarYear
	// TwelveHours is hh without AM or PM.
	TwelveHours
)

// knownLetters are those of SimpleDateFormat, and then those that only DateTimeFormatter has.
const knownLetters = "GyYMLwWDdFEuaHkKhmsSzZX" + "QqecAnNVvOxpgB"

var (
	percentCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[Yym]\b|%[dH]\b`) })
	oracleCode  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)hh24|mi|mon`) })
	fromPercent = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("%Y", "yyyy", "%y", "yy", "%m", "MM", "%d", "dd", "%H", "HH", "%M", "mm", "%i", "mm",
			"%S", "ss", "%s", "ss", "%T", "HH:mm:ss", "%b", "MMM", "%c", "M", "%e", "d", "%h", "hh", "%p", "a")
	})
)

// Mend returns the pattern that was probably meant, and the slips of the one given, the gravest first.
func Mend(text string) (meant string, slips []Slip) {
	if strings.Contains(text, "%") && percentCode().MatchString(text) {
		return fromPercent().Replace(text), []Slip{PercentCodes}
	}
	if strings.ContainsAny(text, "4iIoO") && !strings.Contains(text, "'") && oracleCode().MatchString(text) {
		slips = append(slips, OracleCodes)
		text = oracleCode().ReplaceAllStringFunc(text, func(code string) string {
			return map[string]string{"hh24": "HH", "mi": "mm", "mon": "MMM"}[strings.ToLower(code)]
		})
	}
	pattern := ParsePattern(text)
	mended := slices.Clone(pattern)
	for i := range pattern[:min(len(pattern), mostFields)] {
		if slip, field, found := pattern.slipAt(i); found {
			slips, mended[i].Written = append(slips, slip), field
		}
	}
	slices.Sort(slips)
	return mended.String(), slices.Compact(slips)
}

// mostFields is far more than a date has, and keeps a huge string from costing quadratic time.
const mostFields = 64

// slipAt judges the field at i by its neighbours. If it is a slip, it also returns the field that was meant.
func (p Pattern) slipAt(i int) (Slip, string, bool) {
	field, before, after := p[i], p.neighbour(i, -1), p.neighbour(i, 1)
	as := func(letter string) string { return strings.Repeat(letter, len(field.Written)) }
	const hours, calendar = "HhkK", "yYdD"
	switch field.Letter {
	case 0:
		return 0, "", false
	case 'm':
		if !before.is(hours) && !after.is("sS") && !p.Has("M") && (before.is(calendar) || after.is(calendar)) {
			return MinuteForMonth, as("M"), true
		}
	case 'M':
		if before.is(hours) && !after.is(calendar) {
			return MonthForMinute, as("m"), true
		}
	case 'D':
		return DayOfYear, as("d"), before.is("Mm") || after.is("Mm") || len(p) == 1 && field.Written == "DD"
	case 'S':
		return FractionForSecond, "ss", before.is("mM") && !p.Has("s")
	case 's':
		if before.Letter == 's' {
			return SecondForFraction, as("S"), true
		}
	case 'Y':
		return WeekYear, as("y"), !p.Has("w")
	case 'y':
		return CalendarYear, as("Y"), p.Has("w") && !p.Has("MmdD")
	case 'h':
		return TwelveHours, as("H"), !p.Has("a")
	}
	if !field.is(knownLetters) {
		return UnknownLetter, "'" + field.Written + "'", true
	}
	return TooWide, field.Written[:min(2, len(field.Written))], field.is("dHms") && len(field.Written) > 2
}

// neighbour returns the nearest field with a letter in one direction, or the zero Field.
func (p Pattern) neighbour(i, step int) Field {
	for i += step; 0 <= i && i < len(p); i += step {
		if p[i].Letter != 0 {
			return p[i]
		}
	}
	return Field{}
}
