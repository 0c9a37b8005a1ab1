package hive

import (
	"runtime"
	"testing"
	"weak"
)

func TestAComplexTypeLivesOnlyWhileItIsUsed(t *testing.T) {
	kept, dropped := ParseType("struct<kept:int>"), weak.Make(ParseType("struct<dropped:int>").members)
	runtime.GC()
	if dropped.Value() != nil {
		t.Error("a type that nothing uses is still held")
	}
	if again := ParseType("STRUCT<kept: INT>"); again != kept {
		t.Error("two spellings of one type differ after a collection")
	}
	if first, second := ParseType("struct<dropped:int>"), ParseType("struct<dropped:int>"); first != second {
		t.Error("a type that was forgotten differs from itself")
	}
}
