package python

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/sqlsets"
	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/host/python/syntax"
	"hadvise/sqlsets/source"
)

// harvest is what the runs find in one host.
type harvest struct {
	company company
	calls   []host.Call
	skipped []host.Skip
	secrets []source.Span
	foreign []host.Call
	// seen keeps a call or a skip that several runs reach from being listed again.
	seen map[any]bool
	// unaccounted has the host's literals with SQL, until they are analysed or shown not to be Hive's.
	unaccounted map[source.Location]bool
	// offers are texts with SQL whose destination is unknown.
	offers  []offer
	reserve []reservedCall
}

// reservedCall is listed only if no better reading of its literals is found.
type reservedCall struct {
	text text
	call host.Call
}

type offer struct {
	text
	engine engine
}

// placement is where a call is shown. isOurs is false for one that another file answers for.
type placement struct {
	span   source.Span
	isOurs bool
}

func newHarvest(p *program) *harvest {
	h := &harvest{company: companyOf(p), seen: map[any]bool{}, unaccounted: map[source.Location]bool{}}
	for s := range p.statements {
		h.unaccounted[p.At(s.Span().Start, s.Span().End)] = true
	}
	return h
}

// isNew reports whether a key is met for the first time.
func (h *harvest) isNew(key any) bool {
	isNew := !h.seen[key]
	h.seen[key] = true
	return isNew
}

// place gives SQL to the file that is run if that holds any of it, and else to the imported file that does.
func (in *interpreter) place(t text, call syntax.Expr) placement {
	writtenIn := func(m *module) int {
		return slices.IndexFunc(t.sql, func(at source.Location) bool { return at.File == m.File.File })
	}
	switch own := writtenIn(in.host); {
	case in.importing:
		return placement{}
	case in.main == in.host:
		span, isInHost := in.site(call)
		// What a wrapper puts first, such as its settings, does not make the text the wrapper's.
		return placement{span, isInHost && (own >= 0 || !t.holdsSQL() || isOnlySettings(t))}
	case own >= 0:
		return placement{t.sql[own].Span, writtenIn(in.main) < 0}
	}
	return placement{}
}

func isOnlySettings(t text) bool {
	return !slices.ContainsFunc(t.sql, func(at source.Location) bool { return isQuery(at.File.Slice(at.Span)) })
}

// isQuery reports code with more than settings.
func isQuery(code string) bool { return clues().Find(code)&(sqlClue|hiveQLClue) != 0 }

// isReadable lists a text that is nothing but holes, or too long, as skipped.
func (in *interpreter) isReadable(t text, site placement) bool {
	switch {
	case t.TooLong():
		in.leaveAlone(t)
		in.skip(site, host.ReasonTooLong)
	case in.spendOn(t) && strings.Trim(t.masked(), blanks+"\x00;") != "":
		return true
	case !t.borrowed && !t.Known():
		in.skip(site, host.ReasonUnknownText)
	}
	return false
}

func (in *interpreter) skip(site placement, reason string) {
	if site.isOurs {
		in.addSkip(site.span, reason)
	}
}

func (h *harvest) addSkip(span source.Span, reason string) {
	if skip := (host.Skip{Span: span, Reason: reason}); h.isNew(skip) {
		h.skipped = append(h.skipped, skip)
	}
}

// addCall lists a session. Text that may be of our own making is listed only if it parses.
func (in *interpreter) addCall(t text, site placement, call host.Call) {
	if in.importing || !in.spendOn(t) {
		return
	}
	call.Text, call.At = t.Text, site.span
	if !site.isOurs {
		in.account(t)
	} else if !t.doubtful || in.parses(t, call) {
		in.account(t)
		in.list(call)
	}
}

func (h *harvest) list(call host.Call) {
	var key strings.Builder
	fmt.Fprint(&key, call.Text.Place().Span, call.Text, call.Script, call.Init, call.Database, call.Hiveconf, call.Hivevar)
	if h.isNew(key.String()) {
		h.calls = append(h.calls, call)
	}
}

// fit is how well a text parses.
type fit uint8

const (
	sound fit = iota
	// mendable text may parse once its holes are filled.
	mendable
	broken
)

func fitOf(t text) (worst fit) {
	reader := sqlsets.NewReader(source.NewFile("", t.String()))
	for s, ok := reader.Next(nil); ok; s, ok = reader.Next(nil) {
		if s.Err != nil && s.Err.Definite {
			return broken
		} else if s.Err != nil {
			worst = mendable
		}
	}
	return worst
}

// parses reports whether the text of a call is sound, and holds a mendable one in reserve.
func (h *harvest) parses(t text, call host.Call) bool {
	found := fitOf(t)
	if found == mendable {
		h.reserve = append(h.reserve, reservedCall{t, call})
	}
	return found == sound
}

func isOtherDialect(s string) bool { return dialect.Skip(source.NewFile("", s), false) != "" }

// leaveAlone notes that nothing more is to be said about the SQL in a value.
func (in *interpreter) leaveAlone(v value) {
	in.textsIn(v, in.account)
}

// noteForeign accounts for a text that goes to another engine.
func (in *interpreter) noteForeign(t text) {
	if in.account(t); in.spendOn(t) {
		in.foreign = append(in.foreign, host.Call{Text: t.Text})
	}
}

func (h *harvest) account(t text) {
	for _, at := range t.sql {
		delete(h.unaccounted, at)
	}
}

// logged notes that the literals written in a call are messages, and that those in an assertion are what a test expects.
func (in *interpreter) logged(name string, args arguments) {
	if strings.HasPrefix(name, "assert") {
		in.leaveAlone(args.all())
	}
	call := in.at(args.node.Span())
	in.textsIn(args.all(), func(t text) {
		for _, at := range t.sql {
			if at.File == call.File && call.Span.Contains(at.Span) {
				delete(in.unaccounted, at)
			}
		}
	})
}

// offer keeps the SQL in a value that leaves our sight, with what the names around it say.
func (in *interpreter) offer(v value, hint engine) {
	type offered struct {
		at   source.Location
		text string
		hint engine
	}
	if in.main != in.host || in.importing {
		return
	}
	in.textsIn(v, func(t text) {
		if t.holdsSQL() && in.spendOn(t) && in.isNew(offered{t.sql[0], t.String(), hint}) {
			in.offers = append(in.offers, offer{t, hint})
		}
	})
}
