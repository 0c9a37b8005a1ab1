package rules

import (
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/hive"
	"hadvise/advisor/hive/dates"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

var epochUnit = analysis.Rule{
	ID: "epoch-unit", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A time in seconds where Hive takes milliseconds, or the other way round",
	Check: func(p *analysis.Pass) {
		if !slices.ContainsFunc(p.Calls(), usesEpoch) {
			return
		}
		c := epochCheck{p: p, conditional: conditionalCalls(p), columns: columnUnits{}}
		c.learn()
		for _, call := range p.Calls() {
			c.check(call)
		}
		c.found.report(p)
	},
}

// timeUnit is the unit of a time since 1970. Each unit is a thousandth of the one before.
type timeUnit int

const (
	noUnit timeUnit = iota
	kiloseconds
	seconds
	milliseconds
)

func (u timeUnit) String() string {
	return [...]string{"", "thousands of seconds", "seconds", "milliseconds"}[u]
}

// columnUnits holds the stored columns whose unit the statement shows.
type columnUnits map[*query.Column]timeUnit

type epochCheck struct {
	p           *analysis.Pass
	conditional map[*query.Expr]bool
	columns     columnUnits
	found       findingGroup
}

func usesEpoch(call *query.Expr) bool {
	return call.Func == "from_unixtime" || readsDate(call.Func) || makesTimestamp(call)
}

// makesTimestamp reports a call that takes a whole number as milliseconds, and one with a fraction as seconds.
func makesTimestamp(call *query.Expr) bool {
	switch call.Func {
	case "cast", "timestamp", "from_utc_timestamp", "to_utc_timestamp":
		return call.Type.Kind == hive.Timestamp && len(call.Args) > 0
	}
	return false
}

// learn finds the columns that are divided by 1000 for from_unixtime, or are compared with a number of 13 digits.
func (c *epochCheck) learn() {
	for _, call := range c.p.Calls() {
		if c.conditional[call] {
			continue
		}
		if call.Func == "from_unixtime" && len(call.Args) > 0 {
			if x := withoutRounding(call.Args[0]); dividesByThousand(x) {
				c.holdsMilliseconds(x.Args[0])
			}
		}
		eachComparison(call, func(_ string, left, right *query.Expr) {
			if unitOfLiteral(right) == milliseconds {
				c.holdsMilliseconds(left)
			}
		})
	}
}

func (c *epochCheck) holdsMilliseconds(e *query.Expr) {
	if e = withoutRounding(e); e.Kind == query.ColumnRef {
		c.columns[e.Column] = milliseconds
	}
}

// withoutRounding returns the number inside any casts and roundings.
func withoutRounding(e *query.Expr) *query.Expr {
	for e = e.Source(); len(e.Args) == 1 && !e.Args[0].Type.IsTime(); e = e.Args[0].Source() {
		if !slices.Contains([]string{"floor", "ceil", "round", "bigint", "int"}, e.Func) && (e.Func != "cast" || !e.Type.IsNumeric()) {
			break
		}
	}
	return e
}

func isThousand(e *query.Expr) bool {
	return e.Kind == query.Literal && (e.Text == "1000" || e.Text == "1000.0")
}

func dividesByThousand(e *query.Expr) bool {
	return (e.Func == "/" || e.Func == "div") && len(e.Args) == 2 && isThousand(e.Args[1])
}

// unitOfLiteral goes by the number of digits that a time from 2001 to 2096 has.
func unitOfLiteral(e *query.Expr) timeUnit {
	if e.Kind != query.Literal || !isDigits(e.Text) || e.Text[0] < '1' || e.Text[0] > '3' {
		return noUnit
	}
	switch {
	case len(e.Text) == 13:
		return milliseconds
	case len(e.Text) == 10 && dates.FormOf(e.Text) == "":
		return seconds
	}
	return noUnit
}

// maxUnitDepth is how many nested operators unitOf follows. A time needs few, and a generated sum can have thousands.
const maxUnitDepth = 6

// unitOf returns the unit of a number, or noUnit. Callers pass a depth of 0.
func unitOf(columns columnUnits, e *query.Expr, depth int) timeUnit {
	switch e = withoutRounding(e); {
	case e.Kind == query.ColumnRef:
		return columns[e.Column]
	case readsDate(e.Func), e.Func == "cast" && e.Type.IsNumeric():
		return seconds
	case len(e.Args) != 2 || depth == maxUnitDepth:
		return unitOfLiteral(e)
	}
	x, y := e.Args[0], e.Args[1]
	if e.Func == "*" && isThousand(x) {
		x, y = y, x
	}
	switch unit := unitOf(columns, x, depth+1); {
	case e.Func == "*" && isThousand(y) && (unit == seconds || unit == kiloseconds):
		return unit + 1
	case dividesByThousand(e) && unit >= seconds:
		return unit - 1
	case (e.Func == "+" || e.Func == "-") && y.Constant() && unitOf(columns, y, depth+1) == noUnit:
		return unit
	}
	return noUnit
}

func (c *epochCheck) check(call *query.Expr) {
	switch {
	case call.Func == "from_unixtime" && len(call.Args) > 0:
		c.checkSeconds(call, call.Args[0])
	case makesTimestamp(call):
		c.checkTimestamp(call, call.Args[0])
	case call.Func == "-" && len(call.Args) == 2:
		c.checkPair(call, call.Args[0], call.Args[1])
	default:
		eachComparison(call, func(_ string, left, right *query.Expr) { c.checkPair(call, left, right) })
	}
}

// unitIn returns the unit of a call's operand. A column in a conditional call has none, since the condition may
// pick the rows that use one unit.
func (c *epochCheck) unitIn(call, e *query.Expr) timeUnit {
	if e.Node == nil || c.conditional[call] && withoutRounding(e).Kind == query.ColumnRef {
		return noUnit
	}
	return unitOf(c.columns, e, 0)
}

// findingAbout returns a finding whose message starts with the text of e.
func (c *epochCheck) findingAbout(e *query.Expr, format string, args ...any) analysis.Finding {
	return findingAt(c.p, e, excerpt(c.p, e.Node.Span())+fmt.Sprintf(format, args...))
}

// scaled returns the option that applies an operator to a number.
func (c *epochCheck) scaled(e *query.Expr, operation string) []analysis.Option {
	if _, compound := e.Node.(*ast.Binary); compound {
		return wrapping(c.p, e.Node.Span(), "(", ") "+operation)
	}
	return wrapping(c.p, e.Node.Span(), "", " "+operation)
}

func (c *epochCheck) checkSeconds(call, arg *query.Expr) {
	switch unit := c.unitIn(call, arg); {
	case unit == milliseconds:
		finding := c.findingAbout(arg, " counts milliseconds, but from_unixtime takes seconds, so the date lies some 50,000 years ahead. Divide it by 1000.")
		finding.Options = c.scaled(arg, "DIV 1000")
		c.found.add(finding)
	case unit == kiloseconds:
		c.found.add(c.findingAbout(arg, " divides what is already in seconds, so from_unixtime gives a day in January 1970. Remove the division."))
	case arg.Kind == query.Literal && arg.Type.IsInteger() && dates.FormOf(arg.Text) == "yyyyMMdd":
		c.found.add(c.findingAbout(arg, " is a date, but from_unixtime takes it as seconds, and gives a day in August 1970. Read it with unix_timestamp and 'yyyyMMdd'."))
	}
}

func (c *epochCheck) checkTimestamp(call, arg *query.Expr) {
	unit, isCast := c.unitIn(call, arg), call.Func == "cast" || call.Func == "timestamp"
	inSeconds := isCast && c.p.Session.On("hive.int.timestamp.conversion.in.seconds") || arg.Type.IsNumeric() && !arg.Type.IsInteger()
	var finding analysis.Finding
	switch product := arg.Source(); {
	case product.Func == "*" && product.Type.Kind == hive.Int && isThousand(product.Args[1]) && arg.Node != nil:
		finding = assumingSchema(c.findingAbout(arg, " is an INT, which cannot hold milliseconds, so it wraps round to a day near 1970. Multiply by 1000L."), typingTable(arg))
	case unit == seconds && arg.Type.IsInteger() && !inSeconds:
		finding = c.findingAbout(arg, " counts seconds, but Hive takes a whole number as milliseconds here, and gives a day in January 1970. Multiply it by 1000.")
		finding.Options = c.scaled(arg, "* 1000L")
	case unit == milliseconds && inSeconds:
		finding = c.findingAbout(arg, " counts milliseconds, but Hive takes this number as seconds, so the date lies thousands of years ahead. Divide it by 1000.")
		finding.Options = c.scaled(arg, "/ 1000")
	default:
		return
	}
	if !isCast || !refusesNumberAsTimestamp(c.p.Session) {
		c.found.add(finding)
	}
}

func refusesNumberAsTimestamp(s session.Session) bool {
	return s.Version() >= hive.V40 && s.On(key.StrictTimestamp)
}

func (c *epochCheck) checkPair(call, left, right *query.Expr) {
	leftUnit, rightUnit := c.unitIn(call, left), c.unitIn(call, right)
	if leftUnit == noUnit || rightUnit == noUnit || leftUnit == rightUnit {
		return
	}
	if leftUnit > rightUnit {
		left, right, leftUnit, rightUnit = right, left, rightUnit, leftUnit
	}
	finding := c.findingAbout(left, " counts %s, but %s counts %s, so the two are a thousandfold apart. Use the same unit on both sides.",
		leftUnit, excerpt(c.p, right.Node.Span()), rightUnit)
	finding.Options = c.scaled(left, "* 1000L")
	c.found.add(finding)
}
