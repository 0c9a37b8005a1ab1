package hive

import (
	"strconv"
)

// Columns returns the default names and the types of the columns that a table function makes, or nil if they are unknown.
func (f *Function) Columns(args []Type) (columns []Field) {
	if !f.Is(Table) || len(args) == 0 {
		return nil
	}
	switch first := args[0]; {
	case f.Name == "explode" && first.Kind == Array:
		return []Field{{"col", first.Element()}}
	case f.Name == "explode" && first.Kind == Map:
		return []Field{{"key", first.Key()}, {"value", first.Element()}}
	case f.Name == "posexplode":
		return []Field{{"pos", Int.Type()}, {"val", first.Element()}}
	case f.Name == "inline":
		return first.Element().Fields()
	case f.Name == "json_tuple" || f.Name == "parse_url_tuple":
		for at := range args[1:] {
			columns = append(columns, Field{"c" + strconv.Itoa(at), String.Type()})
		}
	}
	return columns
}
