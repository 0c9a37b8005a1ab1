package query

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"hadvise/advisor/estimate"
)

const daysPerMonth = 31

// allowed returns how many values of a column can meet all the conditions. It does not need to know them:
// dt = '${day}' allows one. A range of dates is taken to hold one value for each day.
func allowed(conditions []*Expr, c *Column) (n int64, bounded bool) {
	values, bounded := allowedValues(conditions, c)
	return countOf(values), bounded
}

// valueRange is the values from a point up to end, which lies on the same scale and is not included.
type valueRange struct {
	point
	end int64
}

// countOf counts each value once, however many ranges hold it.
func countOf(values []valueRange) (n int64) {
	slices.SortFunc(values, func(a, b valueRange) int { return cmp.Or(cmp.Compare(a.base, b.base), cmp.Compare(a.offset, b.offset)) })
	var counted int64
	for i, s := range values {
		if i == 0 || s.base != values[i-1].base {
			counted = s.offset
		}
		n, counted = estimate.Add(n, max(s.end-max(s.offset, counted), 0)), max(counted, s.end)
	}
	return n
}

// allowedValues returns the values that the strictest of the conditions allows.
func allowedValues(conditions []*Expr, c *Column) (values []valueRange, bounded bool) {
	var fewest int64
	consider := func(candidate ...valueRange) {
		if n := countOf(candidate); !bounded || n < fewest {
			values, fewest, bounded = candidate, n, true
		}
	}
	var lows, highs []point
	for _, cond := range conditions {
		if candidate, ok := allowedBy(cond, c); ok {
			consider(candidate...)
		}
		lows, highs = appendLimits(lows, highs, cond, c)
	}
	for _, low := range lows[:min(len(lows), maxLimits)] {
		ends := highs[:min(len(highs), maxLimits)]
		if low.base == today {
			// No partition holds a later day than today.
			ends = append(slices.Clip(ends), point{base: today})
		}
		for _, high := range ends {
			if low.base == high.base {
				consider(valueRange{low, high.offset + 1})
			}
		}
	}
	return values, bounded
}

// maxLimits is how many lower and upper limits on one column are paired up.
const maxLimits = 8

func allowedBy(cond *Expr, c *Column) (values []valueRange, bounded bool) {
	switch cond.Func {
	case "and":
		return allowedValues(cond.Args, c)
	case "or":
		for i := range cond.Args {
			more, ok := allowedValues(cond.Args[i:i+1], c)
			if !ok {
				return nil, false
			}
			values = append(values, more...)
		}
		return values, true
	case "isnull":
		return []valueRange{{point{base: "NULL"}, 1}}, len(cond.Args) == 1 && cond.Args[0].Column == c
	case "in":
		// A bare variable in the list may stand for any number of items.
		if list := cond.Args[1]; list.Constant() && !slices.ContainsFunc(list.Args, func(e *Expr) bool { return e.Kind == Hole }) {
			return valuesEqualTo(cond.Args[0], c, list.Args...)
		}
	case "=", "<=>":
		for i, side := range cond.Args {
			if other := cond.Args[1-i]; other.Constant() {
				return valuesEqualTo(side, c, other)
			}
		}
	case "like":
		if pattern := cond.Args[1]; cond.Args[0].Column == c && pattern.Kind == Literal && !pattern.HasHole() {
			month, isPrefix := strings.CutSuffix(pattern.Text, "%")
			_, err := time.Parse("200601", strings.ReplaceAll(month, "-", ""))
			return []valueRange{{point{base: pattern.Text}, daysPerMonth}}, isPrefix && err == nil
		}
	}
	return nil, false
}

// valuesEqualTo returns the values of c for which e is one of the constants.
func valuesEqualTo(e *Expr, c *Column, constants ...*Expr) ([]valueRange, bool) {
	each, ok := valuesBehind(e, c)
	if !ok {
		return nil, false
	}
	values := make([]valueRange, len(constants))
	for i, constant := range constants {
		p, placed := pointOf(constant, c)
		if !placed || each > 1 {
			p = point{base: "=" + strconv.FormatUint(constant.hash, 36)}
		}
		values[i] = valueRange{p, p.offset + each}
	}
	return values, true
}

// valuesBehind returns how many values of c can give one value of e: c itself, respelled, or its month.
func valuesBehind(e *Expr, c *Column) (int64, bool) {
	switch e.UsualFunc() {
	case "":
		return 1, e.Column == c
	case "cast", "to_date", "trim", "lower", "upper", "replace", "regexp_replace":
		if len(e.Args) > 0 && e.Args[0].Column == c {
			return 1, e.OnlyColumn() == c
		}
	case "substr":
		if len(e.Args) == 3 && e.Args[0].Column == c && (e.Args[1].Text == "0" || e.Args[1].Text == "1") {
			return daysPerMonth, e.Args[2].Text == "7"
		}
	}
	return 0, false
}

// point is a place on a scale whose steps are days, months, hours or whole numbers. Points can be
// compared when they have the same base.
type point struct {
	base   string
	offset int64
}

const today = "current_date"

func appendLimits(lows, highs []point, cond *Expr, c *Column) (_, _ []point) {
	add := func(to *[]point, e *Expr, step int64) {
		if p, ok := pointOf(e, c); ok {
			*to = append(*to, point{p.base, p.offset + step})
		}
	}
	switch op := cond.Func; op {
	case "between":
		if each, ok := valuesBehind(cond.Args[0], c); ok && each == 1 {
			add(&lows, cond.Args[1], 0)
			add(&highs, cond.Args[2], 0)
		}
	case "<", "<=", ">", ">=":
		strict := int64(2 - len(op))
		for i, side := range cond.Args {
			if each, ok := valuesBehind(side, c); ok && each == 1 && (op[0] == '>') == (i == 0) {
				add(&lows, cond.Args[1-i], strict)
			} else if ok && each == 1 {
				add(&highs, cond.Args[1-i], -strict)
			}
		}
	}
	return lows, highs
}

func pointOf(e *Expr, c *Column) (point, bool) {
	if !e.Constant() {
		return point{}, false
	}
	if v := new(evaluator).eval(e); v.isData() {
		return pointAt(v.text, c.Type.IsInteger())
	}
	switch e.Func {
	case "":
		return point{base: e.Text}, true
	case "current_date", "current_timestamp":
		return point{base: today}, true
	case "cast", "to_date", "date_format", "replace", "regexp_replace":
		if len(e.Args) > 0 {
			return pointOf(e.Args[0], c)
		}
	case "date_add", "date_sub":
		if len(e.Args) != 2 {
			break
		}
		p, ok := pointOf(e.Args[0], c)
		days, known := e.Args[1].integer()
		if e.Func == "date_sub" {
			days = -days
		}
		return point{p.base, p.offset + days}, ok && known && days >= -maxDays && days <= maxDays
	}
	return point{}, false
}

// pointAt reads a value as partitions spell days, months and hours, or else as a whole number.
func pointAt(text string, isInteger bool) (point, bool) {
	digits := strings.ReplaceAll(strings.ReplaceAll(text, "-", ""), "/", "")
	if layout := "2006010215"; len(digits) >= len("200601") && len(digits) <= len(layout) && len(digits)%2 == 0 && digits >= "1900" && digits < "2200" {
		if t, err := time.Parse(layout[:len(digits)], digits); err == nil {
			switch len(digits) {
			case len("200601"):
				return point{"month", int64(t.Year())*12 + int64(t.Month())}, true
			case len("20060102"):
				return point{"day", t.Unix() / secondsPerDay}, true
			}
			return point{"hour", t.Unix() / (secondsPerDay / 24)}, true
		}
	}
	n, err := strconv.ParseInt(text, 10, 32)
	// Strings of digits sort as numbers only when they have one length, as hours and years do.
	if !isInteger {
		return point{"digits" + strconv.Itoa(len(text)), n}, err == nil && (len(text) == 2 || len(text) == 4)
	}
	return point{"number", n}, err == nil
}
