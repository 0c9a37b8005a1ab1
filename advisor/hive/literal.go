package hive

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// NumberLiteral returns the type of a number as written, with its suffix apart and in lower case.
func NumberLiteral(v Version, text, suffix string) (Type, *Mismatch) {
	switch suffix {
	case "y":
		return integerLiteral(text, TinyInt, 8)
	case "s":
		return integerLiteral(text, SmallInt, 16)
	case "l":
		return integerLiteral(text, BigInt, 64)
	case "f":
		return Float.Type(), nil
	case "d":
		return Double.Type(), nil
	case "bd":
		t, _ := decimalLiteral(text)
		return t, nil
	}
	if !strings.ContainsAny(text, ".eE") {
		if fitsBits(text, 32) {
			return Int.Type(), nil
		} else if fitsBits(text, 64) {
			return BigInt.Type(), nil
		}
	}
	switch t, ok := decimalLiteral(text); {
	case !ok || v < V23:
		return Double.Type(), nil
	case v < V30 && t.Scale == 0: // 100.0 is an integer if the optimizer runs, and otherwise a decimal
		return Type{}, nil
	default:
		return t, nil
	}
}

func fitsBits(text string, bits int) bool {
	_, err := strconv.ParseInt(text, 10, bits)
	return err == nil
}

// integerLiteral checks a number with a suffix. Hive reads the digits before the minus sign, so -128Y is too large.
func integerLiteral(text string, kind Kind, bits int) (Type, *Mismatch) {
	if !fitsBits(text, bits) {
		return Type{}, &Mismatch{Message: fmt.Sprintf("%.40s is too large for a %s, so Hive rejects it. Leave out the suffix.", text, kind)}
	}
	return kind.Type(), nil
}

// decimalLiteral counts the digits without the zeros at either end. It is false for an exponent, or too many digits.
func decimalLiteral(text string) (Type, bool) {
	whole, fraction, _ := strings.Cut(text, ".")
	size := digits{len(strings.TrimLeft(whole, "0")), len(strings.TrimRight(fraction, "0"))}
	if strings.ContainsAny(text, "eE") || size.whole > MaxPrecision {
		return Type{}, false
	}
	if size == (digits{}) {
		size.whole = 1
	}
	return size.adjusted(0), true
}

// timeForm matches a date or timestamp, with the month, the day and any text after the time as groups.
// It is lenient, because each release has a parser of its own.
var timeForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*[-+]?\d+-(\d+)-(\d+)(?:[ T]\d+(?::\d+){0,2}(?:\.\d*)?)?(.*)`)
})

// TimeLiteral returns why a release cannot read the text after DATE or TIMESTAMP, or nil.
func TimeLiteral(v Version, kind Kind, text string) *Mismatch {
	example := "2024-01-31"
	if kind != Date {
		example += " 23:59:00"
	}
	if parts := timeForm().FindStringSubmatch(text); parts != nil {
		month, _ := strconv.Atoi(parts[1])
		day, _ := strconv.Atoi(parts[2])
		hasZone := kind == Timestamp && strings.HasPrefix(parts[3], " ") && strings.TrimSpace(parts[3]) != ""
		rollsOver := v < V40 && (kind != Date || v >= V30)
		if (rollsOver || month >= 1 && month <= 12 && day >= 1 && day <= 31) && !hasZone {
			return nil
		}
	}
	return &Mismatch{Message: fmt.Sprintf("Hive cannot read this %s, so it rejects the statement. Write it like '%s'.", kind, example)}
}

// IntervalLiteral returns the type of INTERVAL amount unit, where unit is such as "day" or "year to month".
func IntervalLiteral(unit string, amount Argument) (Type, *Mismatch) {
	t, example, readable := IntervalDayTime.Type(), "1", fitsBits(amount.Text, 32)
	if unit == "year" || strings.HasSuffix(unit, "month") {
		t = IntervalYearMonth.Type()
	}
	switch unit {
	case "year to month":
		example, readable = "1-6", strings.Contains(strings.TrimPrefix(amount.Text, "-"), "-")
	case "day to second":
		example, readable = "1 12:00:00", strings.Count(amount.Text, ":") == 2
	case "second":
		_, err := strconv.ParseFloat(amount.Text, 64)
		readable = err == nil
	}
	switch kind := amount.Type.Kind; {
	case amount.Literal && amount.Type.IsString() && !readable:
		return t, &Mismatch{Message: fmt.Sprintf("Hive cannot read this interval, so it rejects the statement. Write it like '%s' %s.", example, strings.ToUpper(unit))}
	case !amount.Literal && (kind == Float || kind == Double || kind == Boolean || kind > Char):
		return t, mismatchAt(0, "The length of an interval is %s here, and Hive takes only an integer, a decimal or a string. Cast it.", amount.Type.WithArticle())
	}
	return t, nil
}

// IsNumber reports whether a string gives a number, and not NULL, when it is cast to DOUBLE.
func IsNumber(text string) bool {
	_, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return err == nil
}
