package python

import (
	"slices"
	"strconv"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
	"hadvise/sqlsets/source"
)

// text is a string, which may have holes.
type text struct {
	host.Text
	// literals are the places of the literals with SQL that the text was made from.
	literals []source.Location
	// guessed marks text that may differ from what any real run builds.
	guessed bool
	// checkedElsewhere marks text with a hole whose value is checked where it comes from: in a caller, or in a script.
	checkedElsewhere bool
}

func (t text) with(changed host.Text) text {
	t.Text = changed
	return t
}

func (t text) holdsSQL() bool { return len(t.literals) > 0 }

// absorb takes over the literals and marks of a text that went into this one.
func (t *text) absorb(part text) {
	t.guessed, t.checkedElsewhere = t.guessed || part.guessed, t.checkedElsewhere || part.checkedElsewhere
	if len(t.literals) == 0 {
		t.literals = part.literals
		return
	}
	for _, at := range part.literals {
		if !slices.Contains(t.literals, at) {
			t.literals = append(slices.Clip(t.literals), at)
		}
	}
}

// searchable is String with a zero byte for each byte of a hole, so that no search matches a part of one.
func (t text) searchable() string {
	if t.Known() {
		return t.String()
	}
	spelt, mask := t.String(), []byte(t.Masked())
	for i := 0; i < len(mask); i++ {
		if spelt[i] == '$' && mask[i] == '_' {
			for ; spelt[i] != '}'; i++ {
				mask[i] = 0
			}
			mask[i] = 0
		}
	}
	return string(mask)
}

// knownString returns the value of a string without holes.
func knownString(v value) (string, bool) {
	if t, ok := v.(text); ok && t.Known() {
		return t.String(), true
	}
	return "", false
}

// hostTexts returns texts without the marks that only this package uses.
func hostTexts(texts []text) []host.Text {
	out := make([]host.Text, len(texts))
	for i, t := range texts {
		out[i] = t.Text
	}
	return out
}

// made returns a string that is computed at an expression.
func (in *interpreter) made(s string, x syntax.Expr) text {
	return text{Text: host.Made(s, in.at(x.Span()))}
}

// toText follows str(). None becomes a hole, since in a statement it stands for a value that is set later.
func (in *interpreter) toText(v value, x syntax.Expr) text {
	switch v := v.(type) {
	case text:
		return v
	case int, bool:
		return in.made(spellConstant(v), x)
	case *unknown:
		return text{Text: host.Hole(in.holeName(v), in.at(x.Span())), checkedElsewhere: v.checkedElsewhere}
	}
	return in.toText(in.unknownAt(x), x)
}

// spellConstant writes an int or a bool.
func spellConstant(v value) string {
	switch v {
	case true:
		return "True"
	case false:
		return "False"
	}
	return strconv.Itoa(v.(int))
}

// holeName returns the name of an unknown's hole. Different unknowns with one name are numbered, since the advisor
// takes equal names for equal values.
func (in *interpreter) holeName(u *unknown) string {
	u.hasFinalName = true
	namesakes := in.holes[u.name]
	if namesakes == nil {
		namesakes = map[source.Location]int{}
		in.holes[u.name] = namesakes
	}
	if namesakes[u.at] == 0 {
		namesakes[u.at] = len(namesakes) + 1
	}
	if namesakes[u.at] == 1 {
		return u.name
	}
	return u.name + "_" + strconv.Itoa(namesakes[u.at])
}

// assignedTo returns a value as a variable holds it: an unknown takes the variable's name. A date that is put
// together from unknown parts becomes one hole.
func (in *interpreter) assignedTo(v value, name string, x syntax.Expr) value {
	const longestDate = 200
	if t, ok := v.(text); ok && t.Len() < longestDate && !t.Known() && strings.Trim(t.searchable(), "\x00-/:0123456789") == "" &&
		strings.Count(t.String(), "${") > 1 {
		v = &unknown{at: in.at(x.Span()), checkedElsewhere: t.checkedElsewhere}
	}
	if u, ok := v.(*unknown); ok {
		if !u.hasFinalName {
			u.name, u.hasFinalName = name, true
		}
		if u.engine == anyEngine && u.importer == nil {
			u.engine = engineNamed(name)
		}
	}
	return v
}

// join puts texts together.
func (in *interpreter) join(parts ...text) (joined text) {
	pieces := make([]host.Text, 0, len(parts))
	seen := map[source.Location]bool{} // absorb would be quadratic in a session's statements.
	for _, part := range parts {
		joined.guessed, joined.checkedElsewhere = joined.guessed || part.guessed, joined.checkedElsewhere || part.checkedElsewhere
		for _, at := range part.literals {
			if !seen[at] {
				seen[at], joined.literals = true, append(joined.literals, at)
			}
		}
		if part.Len() > 0 && in.spendOn(part) && in.spend(len(part.literals)) {
			pieces = append(pieces, part.Text)
		}
	}
	return joined.with(host.Join(pieces...))
}
