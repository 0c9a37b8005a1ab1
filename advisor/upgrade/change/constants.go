package change

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor/hive"
	"hadvise/advisor/query"
)

// constant is a number that has been computed twice: with doubles, and exactly.
type constant struct {
	double float64
	exact  *big.Rat
}

// printsAlike reports a constant that prints the same digits as a double and as a decimal.
func printsAlike(e *query.Expr) bool {
	c, known := evaluate(e.Source())
	if !known {
		return false
	}
	digits, finite := c.exact.FloatPrec()
	// Java prints a double with a point, and with an exponent outside this range.
	size := math.Abs(c.double)
	return finite && digits > 0 && 1e-3 <= size && size < 1e7 && c.exact.FloatString(digits) == strconv.FormatFloat(c.double, 'f', -1, 64)
}

// evaluate computes a literal, or one operation on literals.
func evaluate(e *query.Expr) (constant, bool) {
	if e.Kind != query.Call || len(e.Args) == 0 {
		return literalNumber(e)
	}
	a, known := literalNumber(e.Args[0])
	switch {
	case !known:
	case e.Is("coalesce"), len(e.Args) == 1 && e.Is("abs", "-", "negative"): // the sign does not matter here
		return a, true
	case len(e.Args) == 2:
		if b, known := literalNumber(e.Args[1]); known {
			return combine(e.Func, a, b)
		}
	}
	return constant{}, false
}

func literalNumber(e *query.Expr) (constant, bool) {
	const longest = 40
	if e.Func == "cast" && e.Type.Kind == hive.Decimal { // any rounding by the cast is ignored
		e = e.Args[0]
	}
	if e.Kind != query.Literal || len(e.Text) > longest || strings.ContainsAny(e.Text, "eE/") {
		return constant{}, false
	}
	exact, ok := new(big.Rat).SetString(e.Text)
	if !ok {
		return constant{}, false
	}
	double, _ := exact.Float64()
	return constant{double, exact}, true
}

func combine(operation string, a, b constant) (constant, bool) {
	exact := new(big.Rat)
	switch {
	case operation == "+":
		return constant{a.double + b.double, exact.Add(a.exact, b.exact)}, true
	case operation == "-":
		return constant{a.double - b.double, exact.Sub(a.exact, b.exact)}, true
	case operation == "*":
		return constant{a.double * b.double, exact.Mul(a.exact, b.exact)}, true
	case operation == "round" && 0 <= b.double && b.double <= hive.MaxPrecision:
		exact.SetString(a.exact.FloatString(int(b.double)))
		double, _ := exact.Float64()
		return constant{double, exact}, true
	case b.double == 0:
	case operation == "/":
		return constant{a.double / b.double, exact.Quo(a.exact, b.exact)}, true
	case slices.Contains([]string{"%", "pmod"}, operation):
		whole := new(big.Rat).SetFloat64(math.Trunc(a.double / b.double))
		return constant{math.Mod(a.double, b.double), exact.Sub(a.exact, whole.Mul(whole, b.exact))}, true
	}
	return constant{}, false
}
