package query

import (
	"strconv"
	"strings"
	"time"

	"hadvise/advisor/hive"
)

// apply evaluates the functions that partition filters commonly use.
func apply(e *Expr, args []value) value {
	if e.Is("coalesce") {
		for _, arg := range args {
			if arg.kind != nullValue {
				return arg
			}
		}
		return args[0]
	}
	for _, arg := range args {
		if !arg.isData() {
			return value{}
		}
	}
	name := e.UsualFunc()
	switch name {
	case "cast", "string", "int", "bigint", "date":
		return converted(args[0], e.Type)
	case "+", "-", "*", "%":
		return arithmetic(name, args)
	case "to_date", "date_add", "date_sub", "datediff", "year", "month", "day", "date_format":
		return dateFunction(name, args)
	}
	if text, ok := stringFunction(name, args); ok {
		return value{stringValue, text}
	}
	return value{}
}

func integerValue(n int64) value { return value{numberValue, strconv.FormatInt(n, 10)} }

func (v value) integer() (int64, bool) {
	n, err := strconv.ParseInt(v.text, 10, 64)
	return n, err == nil
}

// converted handles the casts that lose nothing.
func converted(v value, to hive.Type) value {
	n, isInteger := v.integer()
	switch {
	case to.Kind == hive.String && (v.kind != numberValue || !isInteger):
		return value{stringValue, v.text}
	case to.Kind == hive.String:
		return value{stringValue, integerValue(n).text}
	case isInteger && (to.Kind == hive.BigInt || to.Kind == hive.Int && n == int64(int32(n))):
		return integerValue(n)
	case to.Kind == hive.Date:
		return dateFunction("to_date", []value{v})
	}
	return value{}
}

// arithmetic handles results that fit an INT, so that no overflow needs modelling.
func arithmetic(op string, args []value) value {
	if len(args) != 2 {
		return value{}
	}
	a, okA := args[0].integer()
	b, okB := args[1].integer()
	if !okA || !okB || a != int64(int32(a)) || b != int64(int32(b)) || op == "%" && b == 0 {
		return value{}
	}
	switch op {
	case "+":
		a += b
	case "-":
		a -= b
	case "*":
		a *= b
	default:
		a %= b
	}
	if a != int64(int32(a)) {
		return value{}
	}
	return integerValue(a)
}

func stringFunction(name string, args []value) (string, bool) {
	text := args[0].text
	switch {
	case name == "concat":
		return joinValues(args, ""), true
	case name == "concat_ws":
		return joinValues(args[1:], text), true
	case name == "lower":
		return strings.ToLower(text), true
	case name == "upper":
		return strings.ToUpper(text), true
	case name == "trim" && len(args) == 1:
		return strings.Trim(text, " "), true
	case len(args) == 3 && args[1].text != "" && (name == "replace" || name == "regexp_replace" && isPlain(args[1].text) && isPlain(args[2].text)):
		return strings.ReplaceAll(text, args[1].text, args[2].text), true
	case name == "substr" && len(args) >= 2:
		return substring([]rune(text), args[1:])
	}
	return "", false
}

// isPlain reports text that means itself in a regular expression and in its replacement.
func isPlain(text string) bool { return !strings.ContainsAny(text, `\.+*?()|[]{}^$`) }

func joinValues(values []value, separator string) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.text
	}
	return strings.Join(texts, separator)
}

// substring counts from 1, takes 0 for 1, and counts a negative start from the end.
func substring(text []rune, args []value) (string, bool) {
	size := int64(len(text))
	start, ok := args[0].integer()
	length := size
	if ok && len(args) > 1 {
		length, ok = args[1].integer()
	}
	switch {
	case !ok || length <= 0 || start > size || start < -size:
		return "", ok
	case start > 0:
		start--
	case start < 0:
		start += size
	}
	return string(text[start : start+min(length, size-start)]), true
}

const (
	secondsPerDay = 24 * 60 * 60
	// maxDays keeps date arithmetic within four-digit years.
	maxDays = 365 * 1000
)

// parseDate reads the yyyy-MM-dd at the start of a date or timestamp.
func parseDate(text string) (time.Time, bool) {
	day, _, _ := strings.Cut(text, " ")
	date, err := time.Parse(time.DateOnly, day)
	return date, err == nil
}

func dateFunction(name string, args []value) value {
	date, ok := parseDate(args[0].text)
	if !ok {
		return value{}
	}
	switch name {
	case "to_date":
		return value{dateValue, date.Format(time.DateOnly)}
	case "year":
		return integerValue(int64(date.Year()))
	case "month":
		return integerValue(int64(date.Month()))
	case "day":
		return integerValue(int64(date.Day()))
	}
	if len(args) != 2 {
		return value{}
	}
	switch name {
	case "datediff":
		if other, ok := parseDate(args[1].text); ok {
			return integerValue((date.Unix() - other.Unix()) / secondsPerDay)
		}
	case "date_format":
		text := strings.NewReplacer("yyyy", date.Format("2006"), "MM", date.Format("01"), "dd", date.Format("02")).Replace(args[1].text)
		if strings.Trim(text, "0123456789-/") == "" {
			return value{stringValue, text}
		}
	default:
		if days, ok := args[1].integer(); ok && days >= -maxDays && days <= maxDays {
			if name == "date_sub" {
				days = -days
			}
			return value{dateValue, date.AddDate(0, 0, int(days)).Format(time.DateOnly)}
		}
	}
	return value{}
}
