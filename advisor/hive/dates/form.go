package dates

import (
	"strings"
	"sync"
)

// forms are the ways in which people write dates. Where two fit a text, the earlier one is taken.
var forms = sync.OnceValue(func() (patterns []Pattern) {
	for _, form := range []string{
		"yyyy-MM-dd", "yyyyMMdd", "yyyy/MM/dd", "yyyy.MM.dd", "yyyy_MM_dd", "yyyy年MM月dd日", "yyyy-M-d", "yyyy/M/d",
		"yyyyMMddHH", "yyyyMMddHHmm", "yyyyMMddHHmmss", "yyyy-MM", "yyyyMM", "yyyy/MM",
		"dd/MM/yyyy", "MM/dd/yyyy", "dd-MM-yyyy", "MM-dd-yyyy", "dd.MM.yyyy", "d/M/yyyy", "M/d/yyyy", "dd-MMM-yyyy", "dd-MMM-yy",
	} {
		patterns = append(patterns, ParsePattern(form))
	}
	return patterns
})

// FormOf returns the pattern in which a text is written, such as yyyyMMdd for 20240315, or "" if it is no date.
// A time after the date counts only if it has the form HH:mm:ss, or a leading part of that.
func FormOf(text string) string {
	const shortest, longest = len("yyyyMM"), len("yyyy-MM-dd HH:mm:ss.SSSSSSSSS")
	if len(text) < shortest || len(text) > longest || !isDigit(text[0]) {
		return ""
	}
	date, clock, timed := strings.Cut(text, " ")
	clockForm := ""
	if timed {
		const whole, wholeShape = "HH:mm:ss.SSSSSSSSS", "99:99:99.999999999"
		if clockForm = " " + whole[:min(len(clock), len(whole))]; !strings.HasPrefix(wholeShape, Shape(clock)) {
			return ""
		}
	}
	for _, form := range forms() {
		if form.fits(date) {
			return form.String() + clockForm
		}
	}
	return ""
}

// fits reports whether the pattern could have printed the text, in a year that data is likely to hold.
func (p Pattern) fits(text string) bool {
	r := reader{rest: text, year: 2000, month: 1, day: 1}
	for i, field := range p {
		if !r.field(field, i+1 < len(p) && p[i+1].isNumber()) {
			return false
		}
	}
	likely := 1900 <= r.year && r.year < 2200 || r.year == 9999 || r.year < 100 && p[len(p)-1].Written == "yy"
	return likely && r.rest == "" && !r.loose && !r.outOfRange
}

// Shape replaces each digit with 9. Two dates compare correctly as text only if they have the same shape.
func Shape(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return '9'
		}
		return r
	}, text)
}
