package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var suspectRegex = analysis.Rule{
	ID: "suspect-regex", Category: analysis.Wrong, Harm: analysis.Possible,
	Summary: "A regular expression that was meant as plain text, lost a backslash, or lacks a group",
	Check: func(p *analysis.Pass) {
		var found findingGroup
		check := func(use regexUse) {
			if use.pattern == nil {
				return
			}
			if finding, faulty := use.check(p); faulty {
				finding.Span, finding.Subject = use.pattern.Span(), subjectAt(p, use.pattern.Span())
				found.add(finding)
			}
		}
		inspectQueries(p, func(node ast.Node) {
			if test, ok := node.(*ast.Binary); ok && (test.Op == ast.OpRLike || test.Op == ast.OpNotRLike) {
				check(regexUse{name: "RLIKE", pattern: knownString(test.Right)})
			}
		})
		eachBuiltInCall(p, func(call *ast.Call) {
			switch call.Name {
			case "split", "regexp_replace", "regexp_extract", "regexp", "rlike":
				check(regexUse{call.Name, stringAt(call, 1), call})
			case "str_to_map":
				check(regexUse{call.Name, stringAt(call, 1), call})
				check(regexUse{call.Name, stringAt(call, 2), call})
			}
		})
		found.report(p)
	},
}

// regexUse is a string that Hive takes as a regular expression.
type regexUse struct {
	name    string
	pattern *ast.Literal
	// call is nil for the operator.
	call *ast.Call
}

func (u regexUse) separates() bool { return u.name == "split" || u.name == "str_to_map" }

// check returns the first mistake in the regular expression, if it has one.
func (u regexUse) check(p *analysis.Pass) (analysis.Finding, bool) {
	span, regex := u.pattern.Span(), readJavaRegex(u.pattern.Value)
	plain := u.isPlainText(regex)
	if finding, lost := u.lostBackslashes(p, regex.fault != "" || plain); lost {
		return finding, true
	}
	switch {
	case regex.fault != "":
		finding := analysis.Finding{
			Category: analysis.Fails,
			Message: fmt.Sprintf("%s takes a regular expression, and %s is not a valid one: %s. Put two backslashes before each character that is meant as plain text.",
				u.name, excerpt(p, span), regex.fault),
		}
		if !strings.ContainsAny(u.pattern.Value, `\|`) {
			finding.Options = rewriting(span, stringLiteral(regexp.QuoteMeta(u.pattern.Value)))
		}
		return finding, true
	case plain:
		escaped := stringLiteral(regexp.QuoteMeta(u.pattern.Value))
		return analysis.Finding{
			Options: rewriting(span, escaped),
			Message: fmt.Sprintf("%s takes a regular expression, in which %s has a special meaning. Write %s.", u.name, excerpt(p, span), escaped),
		}, true
	case regex.hasEmptyBranch() && !u.onlyRemoves(regex):
		return analysis.Finding{Message: fmt.Sprintf("In %s a | has nothing on one side, so the expression matches at every position of every value. "+
			"Remove it, or write \\\\| for the character itself.", excerpt(p, span))}, true
	}
	return u.missingGroup(p, regex)
}

// isPlainText reports a pattern of punctuation alone, such as '|' or '.', that was surely meant as plain text.
func (u regexUse) isPlainText(regex javaRegex) bool {
	text := u.pattern.Value
	if text == "" || strings.ContainsAny(text, `\[(`) || strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return false
	}
	removes := u.replacement() != nil && u.replacement().Value == ""
	switch branches := regex.branches; {
	case len(branches) > 1: // | and |~| and #|#, but not ,|;
		return branches[0] == branches[len(branches)-1]
	case strings.Trim(text, ".") == "": // a dot for each character is a way to mask a value
		return u.separates() || u.replacement() != nil && !strings.ContainsAny(u.replacement().Value, "*#xX$")
	case u.separates():
		return strings.ContainsAny(text, "^$")
	}
	return removes && strings.Trim(text, "^$") == ""
}

// replacement returns the third argument of regexp_replace if it is a string. Unlike knownString it accepts one
// with a variable in it, since $1 looks like a shell's variable.
func (u regexUse) replacement() *ast.Literal {
	if u.name != "regexp_replace" || len(u.call.Args) < 3 {
		return nil
	}
	if literal, ok := ast.Unparen(u.call.Args[2]).(*ast.Literal); ok && literal.Kind == ast.String {
		return literal
	}
	return nil
}

// onlyRemoves reports that a last, empty branch does no harm, because its matches are replaced by nothing.
func (u regexUse) onlyRemoves(regex javaRegex) bool {
	return u.replacement() != nil && u.replacement().Value == "" && slices.Index(regex.branches, "") == len(regex.branches)-1
}

// lostBackslashes finds \d and the like, of which Hive's string literal keeps only the d. broken says
// that what is left cannot work.
func (u regexUse) lostBackslashes(p *analysis.Pass, broken bool) (finding analysis.Finding, lost bool) {
	span := u.pattern.Span()
	if p.HasVariableIn(span) {
		return finding, false
	}
	var edits []source.Edit
	var shown byte // the escape that the message names; \. and \] do the least harm, so any other replaces them
	written := p.File.Slice(span)
	for _, at := range swallowedEscapes(written) {
		if edits = append(edits, source.Insert(span.Start+at, `\`)); shown == 0 || shown == '.' || shown == ']' {
			shown = written[at]
		}
	}
	if shown == 0 || shown == ']' && !broken {
		return finding, false
	}
	finding.Message = fmt.Sprintf(`Hive's string literal uses up the backslash of \%c, so the regular expression never sees it. Write \\%c.`, shown, shown)
	finding.Options = []analysis.Option{{Title: "double the backslashes", Edits: edits, Risk: newValuesRisk}}
	if cuts := u.separates() || u.name == "regexp_replace" && !strings.ContainsFunc(u.pattern.Value, unicode.IsLetter); shown == '.' && !cuts {
		finding.Harm = analysis.Harmless // next to a word, the character that . matches is nearly always a dot
	}
	return finding, true
}

// swallowedEscapes returns the offsets, in a literal as it is written, of the characters that lose a backslash which they need.
func swallowedEscapes(written string) (offsets []int) {
	// escaped says that the regular expression gets a backslash before the next character.
	inClass, escaped := false, false
	for i := 0; i+1 < len(written); i++ {
		lost := written[i] == '\\'
		if lost {
			i++
		}
		switch sign := written[i]; {
		case escaped || sign == '\\':
			escaped = !escaped
		case lost && (strings.IndexByte(`dDwWsSbBp[]`, sign) >= 0 || !inClass && strings.IndexByte(`.|()^$*+?{`, sign) >= 0):
			offsets = append(offsets, i)
		case sign == '[' || sign == ']':
			inClass = sign == '['
		}
	}
	return offsets
}

func (u regexUse) missingGroup(p *analysis.Pass, regex javaRegex) (analysis.Finding, bool) {
	wanted := 0
	switch {
	case u.name == "regexp_extract" && len(u.call.Args) == 2:
		wanted = 1
	case u.name == "regexp_extract" && len(u.call.Args) == 3:
		wanted = int(intBetween(u.call.Args[2], 1, 1000))
	case u.replacement() != nil:
		wanted = greatestGroupIn(u.replacement().Value)
	}
	if wanted <= regex.groups {
		return analysis.Finding{}, false
	}
	finding := analysis.Finding{Category: analysis.Fails, Message: fmt.Sprintf("%s asks for group %d, but %s has %s, so it fails on the first value that matches.",
		u.name, wanted, excerpt(p, u.pattern.Span()), estimate.Count(int64(regex.groups), "group"))}
	if wanted == 1 {
		finding.Message += " Put parentheses around the part that is wanted."
		finding.Options = rewriting(u.pattern.Span(), stringLiteral("("+u.pattern.Value+")"))
	}
	return finding, true
}

// greatestGroupIn returns the greatest of the $1 to $9 in a replacement, or 0.
func greatestGroupIn(replacement string) (group int) {
	for i := 0; i+1 < len(replacement); i++ {
		if next := replacement[i+1 : i+2]; replacement[i] == '\\' {
			i++
		} else if replacement[i] == '$' && isDigits(next) {
			group = max(group, int(next[0]-'0'))
		}
	}
	return group
}
