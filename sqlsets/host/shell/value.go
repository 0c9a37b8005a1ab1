package shell

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// maxVariants is how many texts one variable may stand for after branches.
const maxVariants = 64

// value is what a variable holds. It is immutable, and nil stands for a value that only a run knows.
type value struct {
	// texts are the elements of an array, or else the variants that different branches left.
	texts []host.Text
	// keys is not nil for an array.
	keys []string
	// guessed marks text that may differ from what any real run builds, such as one round of a loop.
	guessed bool
	// open marks a list of arguments whose length only a run knows.
	open bool
}

func scalar(text host.Text) *value { return &value{texts: []host.Text{text}} }

func (v *value) clone() *value {
	return &value{texts: slices.Clone(v.texts), keys: slices.Clone(v.keys), guessed: v.guessed}
}

func (v *value) put(key string, text host.Text) {
	if at := slices.Index(v.keys, key); at >= 0 && key != anyIndex {
		v.texts[at] = text
	} else {
		v.keys, v.texts = append(v.keys, key), append(v.texts, text)
	}
}

// mergeValues returns a variable's value after branches that left different ones. A single word, such as a date or
// a table's name, becomes unknown. Longer texts are all kept as variants, so that each gets checked.
func mergeValues(before *value, values []*value) *value {
	set := slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v == nil || v == before })
	if len(set) == 0 {
		return nil
	}
	if slices.ContainsFunc(set, func(v *value) bool { return v.keys != nil }) {
		longest := *slices.MaxFunc(set, func(a, b *value) int { return len(a.texts) - len(b.texts) })
		if !slices.ContainsFunc(longest.texts, isCode) {
			return nil
		}
		longest.guessed = true
		return &longest
	}
	joined := &value{}
	if before != nil && before.keys == nil && slices.Contains(values, before) && !extends(set[0], before) {
		set = append(set, before)
	} else {
		joined.guessed = len(set) < len(values) && (!endsStatement(before) || !endsStatement(set[0]))
	}
	for i, v := range set {
		joined.guessed = joined.guessed || v.guessed
		appends := before != nil && len(before.texts) > 1 && extends(v, before)
		joined.guessed = joined.guessed || appends && !endsStatement(before)
		joined.addVariants(v, i, len(set), appends)
	}
	if !slices.ContainsFunc(joined.texts, isCode) && (len(joined.texts) > 1 || len(set) < len(values)) {
		return nil
	}
	return joined
}

// addVariants adds the variants that the nth branch left. If the branch only appends to earlier variants, it adds
// just its share of them. Otherwise each such branch in a row would double their number.
func (v *value) addVariants(branch *value, nth, branches int, appends bool) {
	for i, text := range branch.texts {
		isShare := !appends || i%branches == nth || i == 0 && nth >= len(branch.texts)
		if isShare && len(v.texts) < maxVariants && !slices.ContainsFunc(v.texts, func(t host.Text) bool { return sameText(t, text) }) {
			v.texts = append(v.texts, text)
		}
	}
}

// endsStatement reports a value that is empty or ends in a semicolon, so that any statement may follow it.
func endsStatement(v *value) bool {
	if v == nil || len(v.texts) == 0 {
		return true
	}
	text := strings.TrimSpace(v.texts[0].Masked())
	return text == "" || strings.HasSuffix(text, ";")
}

func sameText(a, b host.Text) bool { return a.Len() == b.Len() && a.String() == b.String() }

// extends reports that a value only adds to an earlier one.
func extends(v, earlier *value) bool {
	return len(v.texts) > 0 && len(earlier.texts) > 0 && strings.HasPrefix(v.texts[0].String(), earlier.texts[0].String())
}

// isCode reports text that decides what Hive runs: a piece of SQL, a client or the name of a script. A date or a
// table's name is not code.
func isCode(text host.Text) bool {
	s := strings.TrimSpace(text.String())
	isPhrase := strings.ContainsAny(s, " \t\n") && strings.Trim(s, "0123456789-:/. ") != ""
	return isPhrase || host.IsScriptName(strings.TrimSuffix(s, "}")) || programOf(s) == hiveClient
}

// isPhrase reports text of several words.
func isPhrase(text host.Text) bool {
	return strings.ContainsAny(strings.TrimSpace(text.Masked()), " \t\n")
}
