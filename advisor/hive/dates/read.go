package dates

import (
	"strconv"
	"strings"
	"time"
)

// Reading is what comes of reading a text as a date.
type Reading uint8

const (
	// Unknown is for a pattern with letters that are not modelled.
	Unknown Reading = iota
	// Exact is the date that the text shows, on every release.
	Exact
	// Loose is that date for the lenient reader, and NULL for the strict one: the text has a tail, or a
	// number lacks its leading zero, or the pattern lacks the day.
	Loose
	// Misread is never the date that the text shows. The lenient reader rolls a number that is out of range
	// over into another date. The strict one mostly gives NULL.
	Misread
	// Unreadable is NULL on every release.
	Unreadable
)

// Read says what unix_timestamp(text, pattern) does. It also returns the end of the text that the pattern leaves unread.
func (p Pattern) Read(text string) (reading Reading, tail string) {
	if _, modelled := p.Sample(); !modelled {
		return Unknown, ""
	}
	r := reader{rest: text, year: 2000, month: 1, day: 1, loose: !p.Has("y") || !p.Has("M") || !p.Has("d")}
	for i, field := range p {
		abuts := i+1 < len(p) && p[i+1].isNumber()
		if !r.field(field, abuts) {
			return Unreadable, ""
		}
	}
	switch {
	case r.outOfRange || r.day > time.Date(r.year, time.Month(r.month)+1, 0, 0, 0, 0, 0, time.UTC).Day():
		return Misread, r.rest
	case r.loose || r.rest != "":
		return Loose, r.rest
	}
	return Exact, ""
}

// reader takes a text apart as SimpleDateFormat does, and notes what DateTimeFormatter would not accept.
type reader struct {
	rest              string
	year, month, day  int
	loose, outOfRange bool
}

// field reads one field. abuts says that a number follows it with no separator, as in yyyyMM.
func (r *reader) field(f Field, abuts bool) (found bool) {
	switch {
	case f.Letter == 0:
		r.rest, found = strings.CutPrefix(r.rest, f.plain())
		return found
	case !f.isNumber():
		return r.monthName()
	}
	text := strings.TrimLeft(r.rest, " ")
	limit := len(text)
	if abuts { // only its width tells where the number ends
		if limit = len(f.Written); limit > len(text) {
			return false
		}
	}
	sign := len(text) - len(strings.TrimPrefix(text, "-"))
	end := sign
	for end < limit && isDigit(text[end]) {
		end++
	}
	if end == sign {
		return false
	}
	value, _ := strconv.Atoi(text[:end]) // too many digits give the greatest int, which is out of range
	r.loose = r.loose || len(text) < len(r.rest) || len(f.Written) > 1 && end != len(f.Written)
	r.rest = text[end:]
	r.store(f, value)
	return true
}

// store keeps the value of a field, and notes whether it is out of range.
func (r *reader) store(f Field, value int) {
	least, greatest := 0, 59
	switch f.Letter {
	case 'y':
		if r.year, greatest = value, 9999; len(f.Written) > 2 {
			least = 1 // yyyy reads 24 as the year 24, which nobody means
			r.outOfRange = r.outOfRange || r.loose && value < 100
		}
	case 'M':
		r.month, least, greatest = value, 1, 12
	case 'd':
		r.day, least, greatest = value, 1, 31
	case 'H':
		greatest = 24
	case 'S':
		greatest = 999_999_999
	}
	r.outOfRange = r.outOfRange || value < least || value > greatest
}

func (r *reader) monthName() bool {
	for month := time.January; month <= time.December; month++ {
		for _, name := range [...]string{month.String(), month.String()[:3]} {
			if len(r.rest) >= len(name) && strings.EqualFold(r.rest[:len(name)], name) {
				r.month, r.loose, r.rest = int(month), r.loose || len(name) > 3, r.rest[len(name):]
				return true
			}
		}
	}
	return false
}

// ReadPlain says what the functions that take no pattern, such as to_date and datediff, make of a text.
// All of them read an Exact text, and none reads an Unreadable one. For a Loose text, such as
// 2024-03-15T16:27:48, the result depends on the function and the release.
func ReadPlain(text string) Reading {
	reading, tail := ParsePattern("yyyy-M-d").Read(strings.TrimSpace(text))
	if reading == Loose && strings.HasPrefix(tail, " ") {
		return Exact
	}
	return reading
}
