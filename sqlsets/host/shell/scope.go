package shell

import (
	"maps"
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// maxVariants is how many texts one variable may stand for after branches.
const maxVariants = 64

// value is what a variable holds. It is never changed, and nil stands for what only a run knows.
type value struct {
	// texts are the elements of an array, or else the variants that different branches left.
	texts []host.Text
	// keys is not nil for an array.
	keys []string
	// guessed marks text that no run need have just so, such as one round of a loop.
	guessed bool
	// open marks arguments of which only a run knows how many there are.
	open bool
}

func scalar(text host.Text) *value { return &value{texts: []host.Text{text}} }

// scope holds the variables that a branch or a command has set, over those of the scope around it. The
// arguments, the files that the script writes and captured output are variables too, under names
// that no variable can have.
type scope struct {
	outer *scope
	own   map[string]*value
}

const (
	arguments     = "@"
	filePrefix    = ">"
	capturePrefix = ">>"
)

func (s *scope) get(name string) *value {
	v, _ := s.lookup(name)
	return v
}

// lookup also tells a variable that the script has set to something unknown from one that it has not set.
func (s *scope) lookup(name string) (_ *value, isSet bool) {
	for ; s != nil; s = s.outer {
		if v, ok := s.own[name]; ok {
			return v, true
		}
	}
	return nil, false
}

func (s *scope) set(name string, v *value) {
	if s.own == nil {
		s.own = map[string]*value{}
	}
	s.own[name] = v
}

// join gives the scope what any one of the branches, which lie directly in it, may have left.
func (s *scope) join(branches []*scope) {
	if len(branches) == 1 {
		for name, v := range branches[0].own {
			s.set(name, v)
		}
		return
	}
	changed := map[string]*value{}
	for _, branch := range branches {
		maps.Copy(changed, branch.own)
	}
	for name := range changed {
		values := make([]*value, len(branches))
		for i, branch := range branches {
			values[i] = branch.get(name)
		}
		s.set(name, either(s.get(name), values))
	}
}

// either returns the value of a variable that branches left different. Words, such as a date or a
// table's name, become unknown. Longer texts are each kept, so that all of them get checked.
func either(before *value, values []*value) *value {
	set := slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v == nil || v == before })
	if len(set) == 0 {
		return nil
	}
	if slices.ContainsFunc(set, func(v *value) bool { return v.keys != nil }) {
		longest := *slices.MaxFunc(set, func(a, b *value) int { return len(a.texts) - len(b.texts) })
		if !slices.ContainsFunc(longest.texts, matters) {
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
		joined.add(v, i, len(set), appends)
	}
	if !slices.ContainsFunc(joined.texts, matters) && (len(joined.texts) > 1 || len(set) < len(values)) {
		return nil
	}
	return joined
}

// add takes the variants of the nth of some branches. If each branch only appends to the same variants, it
// takes a share of them, or a row of such branches would double their number each time.
func (v *value) add(branch *value, nth, branches int, appends bool) {
	for i, text := range branch.texts {
		isShare := !appends || i%branches == nth || i == 0 && nth >= len(branch.texts)
		if isShare && len(v.texts) < maxVariants && !slices.ContainsFunc(v.texts, func(t host.Text) bool { return same(t, text) }) {
			v.texts = append(v.texts, text)
		}
	}
}

// endsStatement reports a value after which any further statement may follow.
func endsStatement(v *value) bool {
	if v == nil || len(v.texts) == 0 {
		return true
	}
	text := strings.TrimSpace(v.texts[0].Masked())
	return text == "" || strings.HasSuffix(text, ";")
}

func same(a, b host.Text) bool { return a.Len() == b.Len() && a.String() == b.String() }

// extends reports that a value only adds to an earlier one.
func extends(v, earlier *value) bool {
	return len(v.texts) > 0 && len(earlier.texts) > 0 && strings.HasPrefix(v.texts[0].String(), earlier.texts[0].String())
}

// matters reports text that is more than a value: a piece of SQL, a command or the name of a script.
func matters(text host.Text) bool {
	s := strings.TrimSpace(text.String())
	isPhrase := strings.ContainsAny(s, " \t\n") && strings.Trim(s, "0123456789-:/. ") != ""
	return isPhrase || host.IsScriptName(strings.TrimSuffix(s, "}")) || kindOf(s) == hiveClient
}
