// Package tidb finds the structure of an expression with the TiDB parser.
//
// TiDB reads MySQL, so it never sees Hive's text. It gets the expression's shape: every name and
// literal is a number, and every operator is a MySQL operator that binds as Hive's does.
package tidb

import "strconv"

// Item is one element of a shape.
type Item byte

// The items up to Call each become a node, and are numbered in the order of the shape.
const (
	Operand Item = iota
	Sign
	BitXor
	Product
	Sum
	Concat
	BitAnd
	BitOr
	Compare
	Between // followed by a bound, Bound and a bound
	In      // followed by a list and Close
	InQuery
	Equal
	Is
	Not
	And
	Or
	Case  // followed by an operand, When and Then pairs, Else and End
	Paren // followed by a list and Close
	Call  // followed by a list, which may be empty, and Close

	Bound
	Comma
	Close
	When
	Then
	Else
	End
)

// spellings gives MySQL's text for each item, from the tightest of Hive 4's levels to the loosest.
// NULL fills a place that MySQL's form has and Hive's has not.
var spellings = [...]string{
	Sign:    "~",                // + - ~
	BitXor:  "^",                // ^
	Product: "*",                // * / % DIV
	Sum:     "+",                // + -
	Concat:  "<<",               // ||, which MySQL reads as OR
	BitAnd:  "&",                // &
	BitOr:   "|",                // |
	Compare: "BETWEEN NULL AND", // < <= > >= LIKE RLIKE REGEXP, which bind tighter than = in Hive alone
	Between: "BETWEEN",          // [NOT] BETWEEN
	In:      "IN (",             // [NOT] IN (list), LIKE ANY|ALL (list)
	InQuery: "IN (NULL)",        // [NOT] IN (query), op ANY|SOME|ALL (query)
	Equal:   "=",                // = == <> != <=> IS [NOT] DISTINCT FROM
	Is:      "IS NULL",          // IS [NOT] NULL|TRUE|FALSE|UNKNOWN
	Not:     "NOT",              // NOT !
	And:     "AND",
	Or:      "OR",

	Case: "CASE", When: "WHEN", Then: "THEN", Else: "ELSE", End: "END",
	Paren: "(", Call: "f(", Bound: "AND", Comma: ",", Close: ")",
}

// IsNode reports whether the item becomes a node.
func (i Item) IsNode() bool { return i <= Call }

// spell writes a shape as a MySQL statement.
func spell(shape []byte) string {
	text := append(make([]byte, 0, 8*len(shape)), "DO"...)
	nodes := int64(0)
	for _, code := range shape {
		item := Item(code)
		text = append(append(text, ' '), spellings[item]...)
		if item == Operand {
			text = strconv.AppendInt(text, nodes, 10)
		}
		if item.IsNode() {
			nodes++
		}
	}
	return string(text)
}
