package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// stray is a text with SQL whose destination is unknown, with the engine that the names around it suggest.
type stray struct {
	text
	engine engine
}

// noteStray keeps the SQL in a value that the interpreter cannot follow further.
func (in *interpreter) noteStray(v value, hint engine) {
	type strayKey struct {
		at   source.Location
		text string
		hint engine
	}
	if in.main != in.host || in.importing {
		return
	}
	in.textsIn(v, func(t text) {
		if t.holdsSQL() && in.spendOn(t) && in.isNew(strayKey{t.literals[0], t.String(), hint}) {
			in.strays = append(in.strays, stray{t, hint})
		}
	})
}

// noteStrayVariables notes the SQL that a module or a class leaves in its variables for others to use.
func (in *interpreter) noteStrayVariables(s *scope) {
	for _, name := range slices.Sorted(maps.Keys(s.vars)) {
		in.noteStray(s.vars[name], engineNamed(name))
	}
}

// pendingInOrder returns the pending literals in the order of the file.
func (h *collector) pendingInOrder() []source.Location {
	return slices.SortedFunc(maps.Keys(h.pending), func(a, b source.Location) int { return a.Span.Start - b.Span.Start })
}

func (h *collector) hasPendingQuery() bool {
	for at := range h.pending {
		if holdsQuery(at.File.Slice(at.Span)) {
			return true
		}
	}
	return false
}

// resolveStrays lists a call for each stray that is plainly HiveQL, and then for each fallback that is still
// needed. Any other literal that looks like HiveQL is listed as skipped.
func (h *collector) resolveStrays() {
	// A whole script goes before the parts that it was built from.
	slices.SortStableFunc(h.strays, func(a, b stray) int {
		return cmp.Or(len(b.literals)-len(a.literals), int(b.engine)-int(a.engine), b.Len()-a.Len())
	})
	for _, o := range h.strays {
		h.resolveStray(o)
	}
	for _, fallback := range h.fallbacks {
		if h.firstPending(fallback.text) >= 0 {
			h.markHandled(fallback.text)
			h.listCall(fallback.call)
		}
	}
	for _, at := range h.pendingInOrder() {
		if h.looksLikeHiveQL(at.File.Slice(at.Span)) {
			h.addSkip(at.Span, "this string looks like HiveQL, but hadvise could not follow it to Hive; put it in a script to have it checked")
		}
	}
}

func (h *collector) firstPending(t text) int {
	return slices.IndexFunc(t.literals, func(at source.Location) bool { return h.pending[at] })
}

func (h *collector) resolveStray(o stray) {
	own := h.firstPending(o.text)
	if own < 0 {
		return
	}
	// The text may still be quoted or formatted on its way, so no fix may write here.
	call := host.Call{At: o.literals[own].Span, Text: o.ReadOnly()}
	if o.engine == otherEngine && !dialect.LooksLikeHiveQL(o.String()) {
		h.markHandled(o.text)
	} else if h.isPlainlyHiveQL(o) && h.parses(o.text, call) {
		h.markHandled(o.text)
		h.listCall(call)
	}
}

func (h *collector) isPlainlyHiveQL(o stray) bool {
	s := o.String()
	if o.engine == otherEngine && !h.hints.hive || h.hints.hadoop && o.engine != likelyHive {
		return false
	}
	return dialect.LooksLikeHiveQL(s) || o.engine == likelyHive && dialect.LooksLikeSQL(s)
}

// looksLikeHiveQL judges a literal as it is written.
func (h *collector) looksLikeHiveQL(written string) bool {
	if h.hints.hadoop && !h.hints.hive {
		return false
	}
	body := strings.Trim(strings.TrimLeft(written, "rRbBuUfF"), "\"'\\")
	if clues().Find(body)&hiveQLClue != 0 {
		return h.hints.hive || dialect.LooksLikeHiveQL(body)
	}
	return h.hints.onlyHive() && dialect.LooksLikeSQL(body)
}
