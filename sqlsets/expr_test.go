package sqlsets_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"hadvise/sqlsets/ast"
)

// bracketed writes an expression with parentheses around every operation, and none of its own.
func bracketed(e ast.Expr) string {
	list := func(items []ast.Expr) string {
		var texts []string
		for _, item := range items {
			texts = append(texts, bracketed(item))
		}
		return strings.Join(texts, ", ")
	}
	not := map[bool]string{true: "NOT "}
	switch n := ast.Unparen(e).(type) {
	case *ast.Column:
		return n.Parts[0].Name
	case *ast.Literal:
		return n.Value
	case *ast.Unary:
		return fmt.Sprintf("(%s %s)", n.Op, bracketed(n.X))
	case *ast.Binary:
		return fmt.Sprintf("(%s %s %s)", bracketed(n.Left), n.Op, bracketed(n.Right))
	case *ast.Is:
		return fmt.Sprintf("(%s IS %s%s)", bracketed(n.X), not[n.Not], n.What)
	case *ast.Between:
		return fmt.Sprintf("(%s %sBETWEEN %s AND %s)", bracketed(n.X), not[n.Not], bracketed(n.Low), bracketed(n.High))
	case *ast.In:
		return fmt.Sprintf("(%s %sIN (%s))", bracketed(n.X), not[n.Not], list(n.List))
	case *ast.Index:
		return fmt.Sprintf("(%s[%s])", bracketed(n.X), bracketed(n.Index))
	case *ast.Call:
		return fmt.Sprintf("(%s(%s))", n.Name, list(n.Args))
	case *ast.Case:
		return fmt.Sprintf("(CASE WHEN %s THEN %s END)", bracketed(n.Whens[0].Cond), bracketed(n.Whens[0].Result))
	}
	return fmt.Sprintf("%T", e)
}

// The levels of Hive 4's grammar, from the loosest.
const (
	levelOr = iota
	levelAnd
	levelNot
	levelIs
	levelEqual
	levelSimilar
	levelBitOr
	levelBitAnd
	levelConcat
	levelSum
	levelProduct
	levelXor
	levelSign
	levelAtom
)

// form is one way to make an expression: its level, and the loosest level of each operand.
type form struct {
	format   string
	level    int
	operands []int
}

func forms() []form {
	all := []form{
		{"NOT %s", levelNot, []int{levelNot}},
		{"%s IS null", levelIs, []int{levelEqual}},
		{"%s IS NOT true", levelIs, []int{levelEqual}},
		{"%s BETWEEN %s AND %s", levelSimilar, []int{levelBitOr, levelBitOr, levelBitOr}},
		{"%s NOT IN (%s, %s)", levelSimilar, []int{levelBitOr, levelOr, levelOr}},
		{"- %s", levelSign, []int{levelSign}},
		{"~ %s", levelSign, []int{levelSign}},
		{"%s[%s]", levelAtom, []int{levelAtom, levelOr}},
		{"f(%s, %s)", levelAtom, []int{levelOr, levelOr}},
		{"CASE WHEN %s THEN %s END", levelAtom, []int{levelOr, levelOr}},
	}
	for level, ops := range [levelAtom][]string{
		levelOr: {"OR"}, levelAnd: {"AND"}, levelEqual: {"=", "<>", "<=>", "IS DISTINCT FROM"},
		levelSimilar: {"<", "<=", ">", ">=", "LIKE", "NOT LIKE", "RLIKE"}, levelBitOr: {"|"}, levelBitAnd: {"&"},
		levelConcat: {"||"}, levelSum: {"+", "-"}, levelProduct: {"*", "/", "%%", "DIV"}, levelXor: {"^"},
	} {
		left := level
		if level == levelSimilar {
			left++ // these do not chain
		}
		for _, op := range ops {
			all = append(all, form{"%s " + op + " %s", level, []int{left, level + 1}})
		}
	}
	return all
}

// randomExpr returns an expression with only the parentheses that it needs, and with all of them.
func randomExpr(random *rand.Rand, forms []form, depth, loosest int) (text, want string) {
	if depth == 0 || random.IntN(5) == 0 {
		name := fmt.Sprint("c", random.IntN(100))
		return name, name
	}
	form := forms[random.IntN(len(forms))]
	var texts, wants []any
	for _, level := range form.operands {
		text, want := randomExpr(random, forms, depth-1, level)
		texts, wants = append(texts, text), append(wants, want)
	}
	if text = fmt.Sprintf(form.format, texts...); form.level < loosest {
		text = "(" + text + ")"
	}
	return text, "(" + fmt.Sprintf(form.format, wants...) + ")"
}

func firstExpr(t *testing.T, text string) ast.Expr {
	t.Helper()
	return all[*ast.SelectItem](only(t, "select "+text, nil).Node)[0].Expr
}

func TestOperatorsBindAsInHive(t *testing.T) {
	random, forms := rand.New(rand.NewPCG(1, 2)), forms()
	for range 10_000 {
		text, want := randomExpr(random, forms, 4, levelOr)
		if got := bracketed(firstExpr(t, text)); got != want {
			t.Fatalf("%s\nis read as %s\n      want %s", text, got, want)
		}
	}
}

func TestSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"! a == b":                 "(NOT (a = b))",
		"a != b regexp c":          "(a <> (b RLIKE c))",
		"a is not distinct from b": "(a <=> b)",
		"a is null = b is null":    "(((a IS null) = b) IS null)",
		"extract(week from a)":     "(weekofyear(a))",
		"floor(a to day)":          "(floor_day(a))",
		"trim(leading b from a)":   "(ltrim(a, b))",
		"DB.F()":                   "(db.f())",
		`'a\tb\001\u00e9\%\q' "c"`: "a\tb\x01é\\%qc",
		`'it''s'`:                  "its",
		"10L":                      "10",
		"1.5e3BD":                  "1.5e3",
		"1day":                     "1day",
	} {
		if got := bracketed(firstExpr(t, text)); got != want {
			t.Errorf("%s is read as %q, want %q", text, got, want)
		}
	}
}

func TestOperands(t *testing.T) {
	var got []string
	for _, operand := range ast.Operands(firstExpr(t, "a and (b and (c or d)) and e"), ast.OpAnd) {
		got = append(got, bracketed(operand))
	}
	if want := "a, b, (c OR d), e"; strings.Join(got, ", ") != want {
		t.Errorf("the conjuncts are %q, want %s", got, want)
	}
}
