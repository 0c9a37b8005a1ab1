package sqlsets_test

import (
	"reflect"
	"testing"

	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
)

func TestASharedFileIsParsedOnceUntilItIsForgotten(t *testing.T) {
	file := source.NewSharedFile("a.hql", "create table t (a int); select ${n} from t")
	first, second := readFile(file, nil), readFile(file.Renamed("b.hql"), values{"n": "1"})
	if first[0] != second[0] {
		t.Error("the statement without variables was parsed twice")
	}
	if first[1] == second[1] {
		t.Error("the statement with a variable was not read again with its value")
	}
	if file.Forget(); readFile(file, nil)[0] == first[0] {
		t.Error("a forgotten file still holds its trees")
	}
}

func TestEarlierReadersChangeNothingForALaterOne(t *testing.T) {
	for _, text := range []string{
		"-- lead\nselect ${a} from t; -- tail\nselect '${b}', ${${c}} from u;\n-- end",
		"set hive.support.quoted.identifiers=${a}; select \"x\" from t; select 2",
		"select 1 from t\ncreate table u (a int);\nselect 'open from t;\nselect ${a};\nuse d",
		"{% if x %}select 1;{% else %}select 2{% endif %} from t; select ${a}",
		"select '\xb3\x5c' from t; select ${a}; select 3",
		"select 'one;\ntwo' from t ${a} by 1; select 4",
	} {
		readers := []values{nil, {"a": "standard"}, {"a": "order"}, {"b": "1", "c": "a"}, {"a": "x;"}, nil}
		shared := source.NewSharedFile("script.hql", text)
		definitions := sqlsets.NewReader(shared)
		definitions.SkipQueries = true
		for ok := true; ok; {
			_, ok = definitions.Next(nil)
		}
		for _, known := range readers {
			if got, want := readFile(shared, known), read(text, known); !reflect.DeepEqual(got, want) {
				t.Errorf("%q with %v reads otherwise in a shared file", text, known)
			}
		}
	}
}
