package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/query"
	"hadvise/sqlsets/ast"
)

// exactDigits is how many decimal digits a double always holds.
const exactDigits = 15

var joinKeyTypeMismatch = advisor.Rule{
	ID:       "join-key-type-mismatch",
	Summary:  "A join compares a long number with a string, as doubles",
	Category: advisor.Wrong,
	Severity: advisor.Warning,
	Check:    checkJoinKeyTypeMismatch,
}

func checkJoinKeyTypeMismatch(p *advisor.Pass) {
	var found []advisor.Finding
	for join := range operators[*query.Join](p) {
		for _, key := range join.Keys {
			number, text := key.Left, key.Right
			if number.Type.IsString() {
				number, text = text, number
			}
			if text.Type.IsString() && mayExceedDouble(number) {
				found = append(found, mismatchFinding(p, join, key, number, text))
			}
		}
	}
	if len(found) == 0 {
		return
	}
	grave := slices.ContainsFunc(found, func(f advisor.Finding) bool { return f.Severity == advisor.Warning })
	finding := asOne(found, "key")
	if grave {
		finding.Severity = advisor.Warning
	}
	p.Report(finding)
}

// mismatchSeverity is a tip's where the string is declared too short to be rounded, or where rows must also
// agree on two more keys: the parts of such a compound key are codes, not long serial numbers.
func mismatchSeverity(join *query.Join, text *query.Expr) advisor.Severity {
	_, length, _ := strings.Cut(strings.TrimSuffix(string(text.Type), ")"), "(")
	if n, err := strconv.Atoi(length); err == nil && n <= exactDigits {
		return advisor.Info
	}
	parts := 0
	for _, key := range join.Keys {
		if column := key.Left.Column; column == nil || !column.Origin().Partition {
			parts++
		}
	}
	if parts > 2 {
		return advisor.Info
	}
	return advisor.Warning
}

func mayExceedDouble(e *query.Expr) bool {
	switch e.Type.Base() {
	case query.BigInt:
		// Counts and clock readings stay far below 2^53.
		source := e.Source()
		if source.Kind == query.ColumnRef && source.Column.Expr != nil {
			source = source.Column.Expr
		}
		return source.Func != "count" && source.Func != "unix_timestamp"
	case query.Decimal:
		precision, _, _ := strings.Cut(strings.Trim(string(e.Type), "decimal()"), ",")
		digits, _ := strconv.Atoi(precision)
		return digits > exactDigits
	}
	return false
}

func mismatchFinding(p *advisor.Pass, join *query.Join, key query.JoinKey, number, text *query.Expr) advisor.Finding {
	span := spanIn(join, key.Condition)
	finding := advisor.Finding{
		Span: span, Subject: strings.ToLower(excerpt(p, span)), Cause: comparisonCause(span.Start), Severity: mismatchSeverity(join, text),
		Message: fmt.Sprintf("This join compares a %s with a %s, so Hive converts both to double. "+
			"Keys above 2^53 (16 digits) then match their neighbours.", number.Type, text.Type),
	}
	// The two sides of USING are one word, and a subquery's column has no place in the comparison.
	if _, written := key.Condition.Node.(*ast.Binary); written && join.View == nil && p.Span.Contains(span) {
		finding.Options = []advisor.Option{
			castOption(p, text, number.Type, "strings that are not such numbers stop matching"),
			castOption(p, number, query.String, "strings with leading zeros or spaces stop matching"),
		}
	}
	return finding
}

func comparisonCause(offset int) string { return fmt.Sprint("comparison at ", offset) }
