package query

import (
	"fmt"

	"hadvise/advisor/catalog"
	"hadvise/advisor/hive"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

// Over resolves an expression of a definition, such as a CHECK, as the one item of a SELECT from these columns.
func Over(e ast.Expr, columns []catalog.Column, s session.Session) *Query {
	const name = "row"
	at := ast.Base{At: e.Span()}
	table := catalog.Table{Name: catalog.Name{Table: name}, Schema: catalog.Schema{Columns: columns, Partitioned: catalog.No}}
	sel := &ast.Select{
		Base: at, Items: []*ast.SelectItem{{Base: at, Expr: e}},
		From: &ast.From{Base: at, First: &ast.Table{Base: at, Name: &ast.TableName{Base: at, Name: name}}},
	}
	return Resolve(&ast.Query{Base: at, Body: sel}, catalog.New(table), s)
}

// CheckType returns the reasons for Hive to refuse a type as it is written. The type may be nil.
func CheckType(t *ast.Type) (found []Rejection) {
	if t == nil {
		return nil
	}
	if message := typeFault(t); message != "" {
		found = append(found, Rejection{Span: t.At, Subject: t.String(), Message: message})
	}
	for _, elem := range t.Elems {
		found = append(found, CheckType(elem)...)
	}
	if t.RepeatedField > 0 {
		name := t.Fields[t.RepeatedField].Name
		found = append(found, Rejection{
			Span: name.At, Subject: "field " + name.Name, Message: "The struct has two fields called " + name.Name + ", so Hive rejects the type. Rename one.",
			Where: since(hive.V40),
		})
	}
	for _, field := range t.Fields {
		found = append(found, CheckType(field.Type)...)
	}
	return found
}

func typeFault(t *ast.Type) string {
	if t.Name == "datetime" {
		return "Hive has no type DATETIME. Write TIMESTAMP, or DATE."
	}
	if t.Params == nil || t.ParamHole {
		return ""
	}
	switch n := t.Params[0]; {
	case t.Name == "varchar" && (n < 1 || n > hive.MaxVarcharLength):
		return fmt.Sprintf("A VARCHAR needs a length from 1 to %d. For any length, write STRING.", hive.MaxVarcharLength)
	case t.Name == "char" && (n < 1 || n > hive.MaxCharLength):
		return fmt.Sprintf("A CHAR needs a length from 1 to %d. For a longer value, write VARCHAR or STRING.", hive.MaxCharLength)
	case t.Name == "decimal" && (n < 1 || n > hive.MaxPrecision):
		return fmt.Sprintf("A DECIMAL needs a precision from 1 to %d. For a larger number, write DOUBLE.", hive.MaxPrecision)
	case len(t.Params) > 1 && t.Params[1] > n:
		return "Hive rejects a DECIMAL whose scale exceeds its precision. The first number counts all the digits, and the second those after the point."
	}
	return ""
}

// checkType rejects a type that a CAST or TRANSFORM names.
func (r *resolver) checkType(t *ast.Type) {
	for _, rejection := range CheckType(t) {
		rejection.Topic = Arguments
		r.reject(rejection)
	}
}
