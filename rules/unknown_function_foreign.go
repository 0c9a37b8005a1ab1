package rules

import (
	_ "embed"
	"strings"
)

//go:embed unknown_function_foreign.tsv
var foreignFunctions string

// foreign is a function of another engine.
type foreign struct {
	engine string
	// equivalent is the Hive function that takes the same arguments, or else a way to write the call.
	equivalent string
}

func foreignFunction(name string) (foreign, bool) {
	_, rest, found := strings.Cut(foreignFunctions, "\n"+name+"\t")
	row, _, _ := strings.Cut(rest, "\n")
	engine, equivalent, _ := strings.Cut(strings.TrimSpace(row), "\t")
	return foreign{engine, equivalent}, found
}
