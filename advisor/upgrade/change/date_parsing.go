package change

import (
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
)

// This file compares how the two clusters read a text by a pattern.

func (s sides) checkParsing(call *query.Expr, pattern dates.Pattern) {
	sample, sampled := sampleOf(call.Args[0])
	reading, tail := dates.Unknown, ""
	if sampled {
		if reading, tail = pattern.Read(sample); reading == dates.Unreadable {
			return
		}
	} else if likely, known := likelyText(call.Args[0]); known && strings.HasPrefix(pattern.String(), "yyyy-MM-dd") {
		sample = likely
		reading, tail = pattern.Read(likely)
	}
	at, f := call.Node.Span(), analysis.Finding{Options: s.restoreOption(formatter, "SIMPLE")}
	report := func(older, newer, advice string) {
		s.reportDifference(patternDifference(strictParsing, older, newer, advice), at, f)
	}
	// reportForSomeValues is for a change that only some values show.
	reportForSomeValues := func(older, newer, advice string) {
		if _, writtenOut := stringValue(call.Args[0]); !writtenOut {
			f.Harm = analysis.Possible
		}
		report(older, newer, advice)
	}
	switch {
	case !hasWholeDate(pattern):
		f.Options = append(s.completedDate(call, pattern), f.Options...)
		report("fills in what the pattern lacks", "gives NULL unless it has exactly one year (yyyy), month (MM) and day (dd)", "")
	case pattern.Has("hK") && !pattern.Has("a"):
		f.Options = append(s.withFullHours(call, pattern), f.Options...)
		report("reads hh without AM or PM", "drops the time or gives NULL", "Write HH.")
	case pattern.Has("S") && !pattern.Has("s"), strings.Contains(pattern.String(), "ssS"):
		report("reads this pattern's SSS", "drops the time or gives NULL", "Write ss for seconds, and leave out a fraction that follows them without a point.")
	case strings.Contains(pattern.String(), "SSSS"):
		reportForSomeValues("adds the whole fraction as milliseconds", "reads it as a fraction", "The new result is the right one.")
	case pattern.Has("ZX") && (!sampled || !namesUTC(sample)):
		reportForSomeValues("applies the offset in the text", "ignores the offset", "Convert with to_utc_timestamp.")
	case reading == dates.Loose && tail != "":
		f.Options = append(cutTail(call, pattern, len(sample)-len(tail)), f.Options...)
		if !sampled {
			f.Harm = analysis.Possible
		}
		report("ignores the text after the pattern's end", "gives NULL for a text that is longer than the pattern", "")
	case reading == dates.Loose:
		reportForSomeValues("reads a number of any width", "gives NULL unless each is as wide as its letters", "")
	case reading == dates.Misread:
		reportForSomeValues("rolls a number that is out of range over into another date", "gives NULL or the month's last day", "")
	default:
		s.checkParsedYear(call, pattern, sample, sampled)
	}
}

// checkParsedYear checks a pattern that both formatters accept, for old years and for text that may follow the pattern.
func (s sides) checkParsedYear(call *query.Expr, pattern dates.Pattern, sample string, sampled bool) {
	at, column := call.Node.Span(), call.Args[0].Source().Column
	twoDigits := slices.ContainsFunc(pattern, func(f dates.Field) bool { return f.Written == "yy" })
	switch {
	case sampled && strings.HasPrefix(pattern.String(), "yyyy") && sample < gregorianFrom:
		s.reportDifference(patternDifference(oldDates, "counts days by the Julian calendar", "counts by the Gregorian one", ""), at, analysis.Finding{})
	case twoDigits && (!sampled || isLastCentury(pattern, sample)):
		s.reportDifference(patternDifference(strictParsing, "puts a year of two digits at most 20 years ahead", "puts it after 2000", "Years such as 85 move by a century."),
			at, analysis.Finding{Harm: analysis.Possible})
	case !sampled && pattern.String() == "yyyy-MM-dd" && column != nil && !column.Partition:
		s.reportDifference(patternDifference(strictParsing, "ignores a time after the date", "gives NULL for a date with a time", "If a value can have one, read only its first 10 characters."),
			at, analysis.Finding{Harm: analysis.Harmless, Options: cutTail(call, pattern, len(plainDate))})
	case !sampled && (pattern.String() == "yyyy-MM-dd HH" || pattern.String() == "yyyy-MM-dd HH:mm") && column != nil:
		s.reportDifference(patternDifference(strictParsing, "ignores the rest of the time", "gives NULL for a text that is longer than the pattern", "If a value can be, cut it with substr."),
			at, analysis.Finding{Harm: analysis.Possible, Options: cutTail(call, pattern, len(pattern.String()))})
	}
}

// isLastCentury reports a two-digit year that SimpleDateFormat puts before 2000, as it does with those over 20 years ahead.
func isLastCentury(pattern dates.Pattern, sample string) bool {
	const pivot = "45"
	if pattern[0].Written == "yy" {
		return sample > pivot
	}
	return pattern[len(pattern)-1].Written == "yy" && sample[max(len(sample)-2, 0):] > pivot
}

func hasWholeDate(pattern dates.Pattern) bool {
	count := func(letter byte) (n int) {
		for _, field := range pattern {
			if field.Letter == letter {
				n++
			}
		}
		return n
	}
	months, days, daysOfYear := count('M'), count('d'), count('D')
	return count('y') == 1 && (months == 1 && days == 1 && daysOfYear == 0 || months+days == 0 && daysOfYear == 1)
}

func namesUTC(text string) bool {
	return slices.ContainsFunc([]string{"UTC", "GMT ", "+0000", "+00:00", "Z "}, func(name string) bool { return strings.Contains(text+" ", name) })
}

// cutTail returns the option that cuts the text to the width of the pattern, if that width is fixed.
func cutTail(call *query.Expr, pattern dates.Pattern, width int) []analysis.Option {
	if sample, _ := pattern.Sample(); len(sample) != width || len(sample) != len([]rune(sample)) || call.Args[0].Node == nil {
		return nil
	}
	end := ", 1, " + strconv.Itoa(width) + ")"
	return []analysis.Option{wrapOption("substr(..."+end, "substr(", call.Args[0].Node.Span(), end)}
}

// completedDate returns the option that adds the first of the month to a text and a pattern that end with the month.
func (s sides) completedDate(call *query.Expr, pattern dates.Pattern) []analysis.Option {
	form := pattern.String()
	if form != "yyyy-MM" && form != "yyyyMM" && form != "yyyy/MM" || call.Args[0].Node == nil {
		return nil
	}
	separator := form[len("yyyy") : len(form)-len("MM")]
	options := s.withPattern(call, dates.ParsePattern(form+separator+"dd"))
	if options == nil {
		return nil
	}
	// Without separators, more digits would have gone into the month, so only a value of the pattern's form is kept as it is.
	option := wrapOption("add the first of the month to the value and the pattern", "concat(substr(", call.Args[0].Node.Span(),
		", 1, "+strconv.Itoa(len(form))+"), '"+separator+"01')")
	option.Edits = append(option.Edits, options[0].Edits...)
	if sample, sampled := sampleOf(call.Args[0]); !sampled || !strings.HasPrefix(dates.Shape(sample)+separator, "9999"+separator+"99"+separator) || separator == "" && len(sample) > len(form) {
		option = option.Doubted("a value that is not written exactly as " + form + " would give another date or NULL")
	}
	return []analysis.Option{option}
}

func (s sides) withFullHours(call *query.Expr, pattern dates.Pattern) []analysis.Option {
	mended := slices.Clone(pattern)
	for i, field := range mended {
		if field.Letter == 'h' || field.Letter == 'K' {
			mended[i].Written = strings.Repeat("H", len(field.Written))
		}
	}
	options := s.withPattern(call, mended)
	for i := range options {
		options[i] = options[i].Doubted("hh reads 12:30 as half past midnight today, and HH as half past noon")
	}
	return options
}
