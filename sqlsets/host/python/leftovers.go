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

// leftOver returns the unaccounted literals in order.
func (h *harvest) leftOver() []source.Location {
	return slices.SortedFunc(maps.Keys(h.unaccounted), func(a, b source.Location) int { return a.Span.Start - b.Span.Start })
}

func (h *harvest) hasQueryLeft() bool {
	for at := range h.unaccounted {
		if holdsQuery(at.File.Slice(at.Span)) {
			return true
		}
	}
	return false
}

// settle analyses the offers that are plainly HiveQL, and lists what else looks like it as skipped.
func (h *harvest) settle() {
	// A whole script goes before the parts that it was built from.
	slices.SortStableFunc(h.offers, func(a, b offer) int {
		return cmp.Or(len(b.sql)-len(a.sql), int(b.engine)-int(a.engine), b.Len()-a.Len())
	})
	for _, o := range h.offers {
		h.settleOffer(o)
	}
	for _, reserved := range h.reserve {
		if h.firstUnaccounted(reserved.text) >= 0 {
			h.account(reserved.text)
			h.list(reserved.call)
		}
	}
	for _, at := range h.leftOver() {
		if h.looksLikeHiveQL(at.File.Slice(at.Span)) {
			h.addSkip(at.Span, "this string looks like HiveQL, but hadvise could not follow it to Hive; put it in a script to have it checked")
		}
	}
}

func (h *harvest) firstUnaccounted(t text) int {
	return slices.IndexFunc(t.sql, func(at source.Location) bool { return h.unaccounted[at] })
}

func (h *harvest) settleOffer(o offer) {
	own := h.firstUnaccounted(o.text)
	if own < 0 {
		return
	}
	// Nobody knows what quoting or formatting still lies ahead, so no fix may write here.
	call := host.Call{At: o.sql[own].Span, Text: o.ReadOnly()}
	if o.engine == otherEngine && !dialect.LooksLikeHiveQL(o.String()) {
		h.account(o.text)
	} else if h.isPlainlyHiveQL(o) && h.parses(o.text, call) {
		h.account(o.text)
		h.list(call)
	}
}

func (h *harvest) isPlainlyHiveQL(o offer) bool {
	s := o.String()
	if o.engine == otherEngine && !h.company.hive || h.company.hadoop && o.engine != likelyHive {
		return false
	}
	return dialect.LooksLikeHiveQL(s) || o.engine == likelyHive && dialect.LooksLikeSQL(s)
}

// looksLikeHiveQL judges a literal as it is written.
func (h *harvest) looksLikeHiveQL(written string) bool {
	if h.company.hadoop && !h.company.hive {
		return false
	}
	body := strings.Trim(strings.TrimLeft(written, "rRbBuUfF"), "\"'\\")
	if clues().Find(body)&hiveQLClue != 0 {
		return h.company.hive || dialect.LooksLikeHiveQL(body)
	}
	return h.company.onlyHive() && dialect.LooksLikeSQL(body)
}
