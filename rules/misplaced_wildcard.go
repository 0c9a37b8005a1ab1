package rules

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"hadvise/advisor/analysis"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var misplacedWildcard = analysis.Rule{
	ID: "misplaced-wildcard", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A % outside LIKE, or a regular expression inside it, where it is plain text",
	Check: func(p *analysis.Pass) {
		c := wildcardCheck{p: p}
		inspectQueries(p, func(node ast.Node) {
			switch node := node.(type) {
			case *ast.Binary:
				c.checkOperator(node)
			case *ast.In:
				for _, item := range node.List {
					c.checkPlain(item, "IN", "Write a LIKE for each pattern.", nil)
				}
			case *ast.Call:
				c.checkCall(node)
			}
		})
		c.found.report(p)
	},
}

type wildcardCheck struct {
	p     *analysis.Pass
	found findingGroup
	// searches maps each call of instr to the test instr(...) > 0 around it.
	searches map[*ast.Call]*ast.Binary
}

var (
	// otherPercent matches the % of a percentage, a URL's escape, and a placeholder of printf or of a template.
	otherPercent = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(^|[^\d-])\d{1,3}(\.\d+)?(-\d{1,3})?%| %|% |\(%\)|%[[:xdigit:]]{2}|%(\(\w+\))?[sd]\b|[\])]%|%[\[(]`)
	})
	regexInLike = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\[\^?\w-\w|^\^|\.[*+]|\\d|%\|%|^\*[\pL\d][^%*]*\*?$|^[^%*]*[\pL\d]\*$`)
	})
)

// hasWildcard reports a text whose % is likely to stand for any characters.
func hasWildcard(text string) bool {
	if !strings.Contains(text, "%") || strings.Trim(text, "%") == "" {
		return false
	}
	return strings.Contains(otherPercent().ReplaceAllString(text, ""), "%")
}

func (c *wildcardCheck) checkOperator(test *ast.Binary) {
	like, advice := "LIKE", "Write LIKE."
	if test.Op == ast.OpNe || test.Op == ast.OpNotRLike {
		like, advice = "NOT LIKE", "Write NOT LIKE."
	}
	useLike := func() []analysis.Option {
		between := source.Span{Start: test.Left.Span().End, End: test.Right.Span().Start}
		return []analysis.Option{{Title: "write " + like, Edits: []source.Edit{source.Replace(between, " "+like+" ")}, Risk: newRowsRisk}}
	}
	switch test.Op {
	case ast.OpEq, ast.OpNe:
		c.checkPlain(test.Right, test.Op.String(), advice, useLike)
	case ast.OpRLike, ast.OpNotRLike:
		// Whoever writes classes and repetitions knows that this is a regular expression.
		if pattern := knownString(test.Right); pattern != nil && !strings.ContainsAny(pattern.Value, `[\*+?`) {
			c.checkPlain(pattern, test.Op.String(), advice, useLike)
		}
	case ast.OpLike, ast.OpNotLike:
		c.checkLike(test)
	case ast.OpGt:
		if call, ok := test.Left.(*ast.Call); ok && call.Name == "instr" && isZero(test.Right) {
			if c.searches == nil {
				c.searches = map[*ast.Call]*ast.Binary{}
			}
			c.searches[call] = test
		}
	}
}

func isZero(e ast.Expr) bool {
	literal, ok := e.(*ast.Literal)
	return ok && literal.Value == "0"
}

func (c *wildcardCheck) checkCall(call *ast.Call) {
	switch {
	case len(call.Args) < 2:
	case call.Name == "locate" || call.Name == "find_in_set":
		c.checkPlain(call.Args[0], call.Name, "Use LIKE.", nil)
	case call.Name == "instr" || call.Name == "array_contains":
		c.checkPlain(call.Args[1], call.Name, "Use LIKE.", func() []analysis.Option { return c.searchAsLike(call) })
	}
}

// searchAsLike returns the option that turns instr(x, 'a%b') > 0 into x LIKE '%a%b%'.
func (c *wildcardCheck) searchAsLike(call *ast.Call) []analysis.Option {
	test := c.searches[call]
	if _, compound := call.Args[0].(*ast.Binary); test == nil || compound {
		return nil
	}
	like, value := " LIKE "+stringLiteral("%"+strings.Trim(stringAt(call, 1).Value, "%")+"%"), call.Args[0].Span()
	return []analysis.Option{{
		Title: "write " + excerpt(c.p, value) + like, Risk: newRowsRisk,
		Edits: []source.Edit{
			source.Replace(source.Span{Start: test.Span().Start, End: value.Start}, ""),
			source.Replace(source.Span{Start: value.End, End: test.Span().End}, like),
		},
	}}
}

// checkPlain reports a wildcard in a place where % is a plain character. options may be nil.
func (c *wildcardCheck) checkPlain(e ast.Expr, place, advice string, options func() []analysis.Option) {
	literal := knownString(e)
	if literal == nil || !hasWildcard(literal.Value) || c.p.HasVariableIn(literal.Span()) {
		return
	}
	finding := analysis.Finding{
		Span: literal.Span(), Subject: "% with " + place,
		Message: fmt.Sprintf("With %s the %% in %s is a plain character, so only a value that holds a %% matches. %s", place, excerpt(c.p, literal.Span()), advice),
	}
	if options != nil {
		finding.Options = options()
	}
	c.found.add(finding)
}

func (c *wildcardCheck) checkLike(test *ast.Binary) {
	literal := knownString(test.Right)
	if literal == nil || !strings.ContainsAny(literal.Value, `[^*+\|`) || !regexInLike().MatchString(literal.Value) {
		return
	}
	finding := analysis.Finding{
		Span: literal.Span(), Subject: subjectAt(c.p, literal.Span()),
		Message: fmt.Sprintf("LIKE has only the wildcards %% and _, so every other character in %s stands for itself. Write %% for any text, or use RLIKE.",
			excerpt(c.p, literal.Span())),
	}
	if text := strings.ReplaceAll(literal.Value, ".*", "*"); !strings.ContainsAny(text, `[^$+\|`) {
		finding.Options = rewriting(literal.Span(), stringLiteral(strings.ReplaceAll(text, "*", "%")))
	}
	c.found.add(finding)
}
