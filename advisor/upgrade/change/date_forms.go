package change

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

// This file sorts texts into the forms that the date functions treat alike.

// textForm is a class of texts that each family of functions treats alike. readings has one word for each
// dateReader, in the order of their constants. A word has one letter of readingWords for each generation.
type textForm struct {
	cause, name, readings string
}

var readingWords = map[byte]string{
	'-': "gives NULL", 'd': "reads only the date", 't': "reads the date and the time", 'c': "reads it as a time of today",
	'r': "rolls it over into another date", 'j': "counts by the Julian calendar", 'm': "mixes two calendars", 'h': "reads the time",
}

const (
	looseDates      = "a date in an unusual form"
	impossibleDates = "a date that does not exist"
	oldDates        = "a date before 1582"
	gregorianFrom   = "1582-10-15"
)

var (
	dateOnly     = textForm{looseDates, "a date without a time", "dddd -ddd dddd dddd --dd ---- dddd"}
	dateAndTime  = textForm{looseDates, "a date with a time", "-ddd tttt dddd dddd hhhh tttt tttt"}
	isoTime      = textForm{looseDates, "a time after a T", "--dd --tt dd-d dddd --hh ---t ddtt"}
	zonedTime    = textForm{looseDates, "a time with a zone", "--dd --tt dddd dddd hhhh ttt- ddtt"}
	partOfTime   = textForm{looseDates, "a date with a part of a time", "--dd --dd dddd dddd --dd ---- dddd"}
	otherTail    = textForm{looseDates, "a date with more text joined to it", "---d ---d dd-d dd-d ---d ---- dd-d"}
	shortYear    = textForm{looseDates, "a year of fewer than four digits", "--dd --dd dddd dddd --dd ---- dddd"}
	yearLast     = textForm{looseDates, "a date that does not start with the year", "---- ---- rr-- rr-- ---- ---- rr--"}
	timeOnly     = textForm{looseDates, "a time without a date", "---c ---c ---c ---c hh-h ---- ---c"}
	noSuchTime   = textForm{impossibleDates, "a time that does not exist", "-ddd rrrd dddd dddd rrrd rrr- rrrd"}
	noSuchDay    = textForm{impossibleDates, "a day that the month lacks", "rrr- -rr- rrr- rrr- --d- ---- rrr-"}
	noSuchDayAt  = textForm{impossibleDates, "a day that the month lacks", "-rr- rrr- rrr- rrr- hhh- rrr- rrr-"}
	outOfRange   = textForm{impossibleDates, "a month or a day that is out of range", "--r- --r- rrr- rrr- --d- ---- rrr-"}
	outOfRangeAt = textForm{impossibleDates, "a month or a day that is out of range", "--r- --r- rrr- rrr- hhh- rrr- rrr-"}
)

var (
	datePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+)-(\d{1,2})-(\d+)(.*)$`) })
	timePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d{1,2}):(\d{1,2}):(\d{1,2})(?:\.\d+)?(.*)$`) })
	isoPart  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^T\d\d:\d\d(:\d\d(\.\d+)?)?$`) })
)

// formOf reports false for a text that no release reads.
func formOf(text string) (textForm, bool) {
	date := datePart().FindStringSubmatch(text)
	if date == nil {
		return timeOnly, timePart().MatchString(text)
	}
	year, month, day, tail := intOf(date[1]), intOf(date[2]), intOf(date[3]), date[4]
	clock := timePart().FindStringSubmatch(strings.TrimPrefix(tail, " "))
	orTimed := func(alone, timed textForm) textForm {
		if clock != nil {
			return timed
		}
		return alone
	}
	switch {
	case len(date[3]) > 2:
		return yearLast, true
	case month < 1 || month > 12 || day < 1 || day > 31:
		return orTimed(outOfRange, outOfRangeAt), true
	case day > time.Date(year, time.Month(month)+1, 0, 0, 0, 0, 0, time.UTC).Day():
		return orTimed(noSuchDay, noSuchDayAt), true
	case len(date[1]) < len("yyyy"):
		return shortYear, true
	}
	return formOfTail(tail, clock), true
}

func formOfTail(tail string, clock []string) textForm {
	switch {
	case tail == "":
		return dateOnly
	case isoPart().MatchString(tail):
		return isoTime
	case tail[0] != ' ':
		return otherTail
	case clock == nil:
		return partOfTime
	case intOf(clock[1]) > 23 || intOf(clock[2]) > 59 || intOf(clock[3]) > 59:
		return noSuchTime
	case clock[4] != "":
		return zonedTime
	}
	return dateAndTime
}
