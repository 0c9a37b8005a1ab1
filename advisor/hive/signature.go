package hive

import "strings"

// kindSet has a bit for each Kind.
type kindSet uint32

func kindRange(first, last Kind) kindSet { return 1<<(last+1) - 1<<first }

// has counts an unknown kind as a member of every set.
func (set kindSet) has(kind Kind) bool { return kind == Unknown || set&(1<<kind) != 0 }

// kindGroup is a range of kinds, with its name in the table and its words in a message.
type kindGroup struct {
	name, words string
	first, last Kind
}

// kindGroups has the wider groups first.
var kindGroups = [...]kindGroup{
	{"any", "any value", Void, Union},
	{"primitive", "a primitive value", Void, IntervalDayTime},
	{"number", "a number", TinyInt, Double},
	{"integer", "an integer", TinyInt, BigInt},
	{"text", "a string", String, Char},
	{"time", "a date or timestamp", Date, TimestampLocalTZ},
	{"interval", "an interval", IntervalYearMonth, IntervalDayTime},
}

func parseKinds(text string) (set kindSet) {
	for name := range strings.SplitSeq(text, "|") {
		kinds := kindSet(1) << kindNamed(name)
		for _, group := range kindGroups {
			if group.name == name {
				kinds = kindRange(group.first, group.last)
			}
		}
		set |= kinds
	}
	return set
}

// signature is one way to call a function.
type signature struct {
	releases   releaseSet
	parameters []parameter
	// repeats reports that the last parameter may be given any number of times more.
	repeats bool
	result  func([]Argument) Type
}

type parameter struct {
	kinds    kindSet
	constant bool
}

func signaturesOf(name string) (signatures []signature) {
	for cells := range rowsNamed(signatureTable, name) {
		signatures = append(signatures, parseSignature(cells))
	}
	return signatures
}

// parseSignature reads cells such as "3.1,4.0", "array,constant text..." and "$1.element".
func parseSignature(cells []string) signature {
	list, repeats := strings.CutSuffix(cells[1], "...")
	s := signature{releases: parseReleases(cells[0]), repeats: repeats, result: parseResult(cells[2])}
	for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		kinds, constant := strings.CutPrefix(text, "constant ")
		s.parameters = append(s.parameters, parameter{parseKinds(kinds), constant})
	}
	return s
}

// parseResult reads the last column of signatures.tsv, which has one of these forms:
//
//	string      a type
//	decimal?    a kind whose parameters vary
//	$1          the type of the first argument; $1.element and $1.key are parts of it
//	array<$1>   an array of such a type
func parseResult(text string) func([]Argument) Type {
	if element, ok := strings.CutPrefix(text, "array<$"); ok {
		result := parseResult("$" + strings.TrimSuffix(element, ">"))
		return func(args []Argument) Type { return ArrayOf(result(args)) }
	}
	if reference, ok := strings.CutPrefix(text, "$"); ok {
		switch at := reference[0] - '1'; reference[1:] {
		case ".element":
			return func(args []Argument) Type { return args[at].Type.Element() }
		case ".key":
			return func(args []Argument) Type { return args[at].Type.Key() }
		default:
			return func(args []Argument) Type { return args[at].Type }
		}
	}
	t := ParseType(text)
	if kind, varies := strings.CutSuffix(text, "?"); varies {
		t = kindNamed(kind).Type()
	}
	return func([]Argument) Type { return t }
}

func (s *signature) takesCount(count int) bool {
	return count == len(s.parameters) || s.repeats && count > len(s.parameters)
}

func (s *signature) parameter(at int) parameter { return s.parameters[min(at, len(s.parameters)-1)] }

// firstMisfit returns the position of the first argument that does not fit, or len(args) if all do.
func (s *signature) firstMisfit(args []Argument) int {
	for at := range args {
		if p := s.parameter(at); !p.kinds.has(args[at].Type.Kind) || p.constant && args[at].FromRows {
			return at
		}
	}
	return len(args)
}

// describe names each group of kinds that the set holds in full, and then its other kinds, except NULL.
func (set kindSet) describe(ofGroup func(kindGroup) string, ofKind func(Type) string) (names []string) {
	set |= 1 << Void
	for _, group := range kindGroups {
		if kinds := kindRange(group.first, group.last); set&kinds == kinds {
			names, set = append(names, ofGroup(group)), set&^kinds
		}
	}
	for kind := Boolean; kind < kindCount; kind++ {
		if set.has(kind) {
			names = append(names, ofKind(kind.Type()))
		}
	}
	return names
}
