package jinja

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// runUncertain runs statements that a real rendering may skip, and returns the names of the variables that they
// set.
func (r *renderer) runUncertain(run func()) (assigned []string) {
	r.scope, r.uncertainty = r.scope.child(), r.uncertainty+1
	run()
	for name := range r.scope.values {
		assigned = append(assigned, name)
	}
	r.scope, r.uncertainty = r.scope.parent, r.uncertainty-1
	if r.jump != returning {
		r.jump = running
	}
	return assigned
}

// runIf takes the branch that known conditions lead to. From the first unknown condition on, it renders every
// branch between its tags.
func (r *renderer) runIf(s *statement) {
	var assigned []string
	start, keyword, hasText := len(r.output), "if ", false
	for _, branch := range s.parts {
		var condition Value = true
		if branch.condition != nil {
			condition = r.evaluate(branch.condition)
		}
		truth, known := Truth(condition)
		switch {
		case known && !truth:
			continue
		case known && keyword == "if ":
			r.run(branch.body)
			return
		case known:
			r.writeTag("else", branch.tag)
		default:
			r.writeTag(keyword+r.spellCondition(branch.condition, condition), branch.tag)
		}
		from := len(r.output)
		assigned = append(assigned, r.runUncertain(func() { r.run(branch.body) })...)
		keyword, hasText = "elif ", hasText || r.wroteText(from)
		if known {
			break
		}
	}
	r.closeBlock(s, start, hasText)
	for _, name := range assigned {
		r.scope.values[name] = Unknown(name)
	}
}

// spellCondition returns the expression to write in a tag for a value that is not wholly known.
func (r *renderer) spellCondition(e *expression, value Value) string {
	if spelling, ok := value.(Unknown); ok {
		return string(spelling)
	}
	return string(r.unknownFor(e))
}

func (r *renderer) wroteText(from int) bool {
	return slices.ContainsFunc(r.output[from:], func(s String) bool {
		return r.spend(1+s.Len()/bytesInStep) && strings.TrimSpace(s.String()) != ""
	})
}

// closeBlock writes the end tag of a block that stays Jinja. If the block has no text, it takes the block out.
func (r *renderer) closeBlock(s *statement, start int, hasText bool) {
	if hasText {
		r.writeTag("end"+s.name(), s.end)
	} else if len(r.output) > start {
		r.output = append(r.output[:start], String{Text: host.Made(" ", r.at(s.span))})
	}
}

func (r *renderer) runFor(s *statement) {
	sequence := r.evaluate(s.value)
	items, known := r.items(sequence)
	outside := r.position
	defer func() { r.position = outside }()
	if known && s.parts[0].condition != nil {
		items, known = r.filtered(s, items)
	}
	if !known {
		r.writeUnknownLoop(s, r.spellCondition(s.value, sequence))
		return
	}
	if len(items) == 0 {
		for _, otherwise := range s.parts[1:] {
			r.run(otherwise.body)
		}
	}
	r.escape = nil // An edit for one round would apply to all.
	for i, item := range items {
		r.scope = outside.scope.child()
		r.scope.values["loop"] = &Dict{Open: true, Values: map[string]Value{
			"index": i + 1, "index0": i, "revindex": len(items) - i, "revindex0": len(items) - i - 1,
			"first": i == 0, "last": i == len(items)-1, "length": len(items),
		}}
		r.assign(s.names, item)
		r.run(s.parts[0].body)
		stops := r.jump >= breaking || !r.spend(1)
		if r.jump != returning {
			r.jump = running
		}
		if stops {
			return
		}
	}
}

func (r *renderer) filtered(s *statement, items []Value) (kept []Value, known bool) {
	r.scope = r.scope.child()
	defer func() { r.scope = r.scope.parent }()
	for _, item := range items {
		r.assign(s.names, item)
		truth, known := Truth(r.evaluate(s.parts[0].condition))
		if !known {
			return nil, false
		}
		if truth {
			kept = append(kept, item)
		}
	}
	return kept, true
}

// writeUnknownLoop renders one round of a loop over unknown items, between the loop's tags.
func (r *renderer) writeUnknownLoop(s *statement, sequence string) {
	start, hasText := len(r.output), false
	tag := "for " + fitForTag(strings.Join(s.names, ", ")) + " in " + sequence
	for _, branch := range s.parts {
		r.writeTag(tag, branch.tag)
		from := len(r.output)
		r.runUncertain(func() {
			for _, name := range append([]string{"loop"}, s.names...) {
				r.scope.values[name] = Unknown(name)
			}
			r.run(branch.body)
		})
		tag, hasText = "else", hasText || r.wroteText(from)
	}
	r.closeBlock(s, start, hasText)
}
