package hive

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Mismatch is a reason for the compiler to refuse a call.
type Mismatch struct {
	// Arguments are the positions of the arguments at fault, from 0. There are none when their number is wrong.
	Arguments []int
	// Message gives the cause and the next step, in whole sentences. It is part of the finding's fingerprint, so
	// other words would break users' baselines.
	Message string
	// Advice is the next step where Message has none. It is not part of the fingerprint.
	Advice string
}

func (m *Mismatch) advising(advice string) *Mismatch {
	m.Advice = advice
	return m
}

func mismatchAt(at int, format string, args ...any) *Mismatch {
	return &Mismatch{Arguments: []int{at}, Message: fmt.Sprintf(format, args...)}
}

// CastMismatch explains a cast that CanCast refuses.
func CastMismatch(from, to Type) *Mismatch {
	advice := "Cast it to a string first."
	if from.IsComplex() {
		advice = "Take one of its members, or join an array of strings with concat_ws."
	}
	return mismatchAt(0, "Hive cannot cast %s to %s. %s", from.WithArticle(), to.Kind, advice)
}

// UnionMismatch explains a column that UnionType refuses.
func UnionMismatch(column string, a, b Type) *Mismatch {
	return &Mismatch{Arguments: []int{0, 1}, Message: fmt.Sprintf("The column %s is %s in one branch and %s in another, which have no common type in Hive. Convert one to the other's type.",
		column, a.WithArticle(), b.WithArticle())}
}

// wrongCount explains a wrong number of arguments. counts says what is allowed, such as "2 or 3".
func (c call) wrongCount(counts string) *Mismatch {
	noun := " arguments"
	if counts == "1" || counts == "at least 1" {
		noun = " argument"
	}
	return &Mismatch{Message: fmt.Sprintf("%s takes %s%s, and this call has %d, so Hive rejects it.", c.Name, counts, noun, len(c.args)),
		Advice: "Check its commas and parentheses."}
}

// wrongType explains an argument of a wrong type. wanted says what is allowed, such as "an array of structs".
func (c call) wrongType(at int, wanted string) *Mismatch {
	return mismatchAt(at, "Argument %d of %s is %s, and Hive takes only %s there. Convert it, or pass another value.",
		at+1, c.Name, c.args[at].Type.WithArticle(), wanted)
}

func (c call) notConstant(at int) *Mismatch {
	return mismatchAt(at, "Argument %d of %s changes from row to row, and Hive takes only a constant there.", at+1, c.Name).
		advising("Write the value out, or pass it in a variable.")
}

// explain says why no signature fits. It blames the argument at which the closest ones stop fitting.
func (c call) explain() *Mismatch {
	at, wanted := -1, kindSet(0)
	for i := range c.signatures {
		if s := &c.signatures[i]; s.releases.has(c.version) && s.takesCount(len(c.args)) {
			misfit := s.firstMisfit(c.args)
			if misfit > at {
				at, wanted = misfit, 0
			}
			if misfit == at {
				wanted |= s.parameter(at).kinds
			}
		}
	}
	switch operator, isOperator := c.operator(); {
	case at < 0:
		return c.wrongCount(c.counts())
	case wanted.has(c.args[at].Type.Kind):
		return c.notConstant(at)
	case isOperator && len(c.args) == 2 && c.args[0].Type.Known() && c.args[1].Type.Known():
		return &Mismatch{Arguments: []int{0, 1}, Message: fmt.Sprintf("Hive cannot apply %s to %s and %s. Convert one of them, or use another value.",
			operator, c.args[0].Type.WithArticle(), c.args[1].Type.WithArticle())}
	case isOperator:
		return mismatchAt(at, "Hive cannot apply %s to %s; it takes %s.", operator, c.args[at].Type.WithArticle(), wanted.words()).
			advising("Convert the value.")
	}
	return c.wrongType(at, wanted.words())
}

// operator returns how a script writes the function, and whether that is as an operator.
func (c call) operator() (string, bool) {
	switch c.Name {
	case "like", "rlike", "div":
		return strings.ToUpper(c.Name), true
	case "likeany":
		return "LIKE ANY or LIKE ALL", true
	case "negative":
		return "a minus sign", true
	case "istrue", "isfalse", "isnottrue", "isnotfalse":
		return "IS TRUE or IS FALSE", true
	}
	return c.Name, c.Name[0] < 'a' || c.Name[0] > 'z'
}

// counts says how many arguments the signatures take, such as "2 or 3" or "at least 1".
func (c call) counts() string {
	var counts []int
	open := false
	for _, s := range c.signatures {
		if s.releases.has(c.version) {
			counts, open = append(counts, len(s.parameters)), open || s.repeats
		}
	}
	slices.Sort(counts)
	switch counts = slices.Compact(counts); {
	case open:
		return "at least " + strconv.Itoa(counts[0])
	case counts[len(counts)-1] == 0:
		return "no"
	}
	words := make([]string, len(counts))
	for i, count := range counts {
		words[i] = strconv.Itoa(count)
	}
	return joinWithOr(words)
}

// words names a set of kinds for a message, without NULL.
func (set kindSet) words() string {
	words := set.describe(func(group kindGroup) string { return group.words }, Type.WithArticle)
	if len(words) == 0 {
		return "NULL"
	}
	return joinWithOr(words)
}

func joinWithOr(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// WithArticle names the type for a sentence: "an int", "a map<string,int>". A long or partly unknown type is named by its kind.
func (t Type) WithArticle() string {
	const longest = 60
	name := t.String()
	if len(name) > longest || !t.Exact() {
		name = t.Kind.String()
	}
	switch {
	case t.Kind == Void:
		return "NULL"
	case t.Kind == Unknown:
		return "a value"
	case name[0] == 'a' || name[0] == 'i':
		return "an " + name
	}
	return "a " + name
}
