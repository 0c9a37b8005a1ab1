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

// collector gathers what the interpreter's runs find in one host file.
type collector struct {
	hints   engineHints
	calls   []host.Call
	skipped []host.Skip
	secrets []source.Span
	foreign []host.Call
	// seen keeps a call or a skip that several runs reach from being listed again.
	seen map[any]bool
	// pending has the host's literals with SQL, until they reach a call or turn out not to be Hive's.
	pending map[source.Location]bool
	// strays are the texts with SQL whose destination is unknown.
	strays    []stray
	fallbacks []fallbackCall
}

// fallbackCall is a call that may not parse. It is listed only if no other call has its literals.
type fallbackCall struct {
	text text
	call host.Call
}

// placement is where a call is shown. isInHost is false for a call that is checked with another file.
type placement struct {
	span     source.Span
	isInHost bool
}

func newCollector(p *program) *collector {
	h := &collector{hints: hintsOf(p), seen: map[any]bool{}, pending: map[source.Location]bool{}}
	for s := range p.statements {
		h.pending[p.At(s.Span().Start, s.Span().End)] = true
	}
	return h
}

// isNew reports whether a key is met for the first time.
func (h *collector) isNew(key any) bool {
	isNew := !h.seen[key]
	h.seen[key] = true
	return isNew
}

// placementOf decides which file a call belongs to. That is the file being run if it holds any of the SQL, and
// else the imported file that does.
func (in *interpreter) placementOf(t text, call syntax.Expr) placement {
	writtenIn := func(m *module) int {
		return slices.IndexFunc(t.literals, func(at source.Location) bool { return at.File == m.File.File })
	}
	switch own := writtenIn(in.host); {
	case in.importing:
		return placement{}
	case in.main == in.host:
		span, isInHost := in.site(call)
		// A wrapper may put settings before the text that it gets. That does not make the text the wrapper's.
		return placement{span, isInHost && (own >= 0 || !t.holdsSQL() || isOnlySettings(t))}
	case own >= 0:
		return placement{t.literals[own].Span, writtenIn(in.main) < 0}
	}
	return placement{}
}

func isOnlySettings(t text) bool {
	return !slices.ContainsFunc(t.literals, func(at source.Location) bool { return isQuery(at.File.Slice(at.Span)) })
}

// isQuery reports code with more than settings.
func isQuery(code string) bool { return clues().Find(code)&(sqlClue|hiveQLClue) != 0 }

// isReadable reports whether a text can be checked. If it is too long or has only holes, it is listed as skipped.
func (in *interpreter) isReadable(t text, site placement) bool {
	switch {
	case t.TooLong():
		in.markAllHandled(t)
		in.skip(site, host.ReasonTooLong)
	case in.spendOn(t) && strings.Trim(t.searchable(), blanks+"\x00;") != "":
		return true
	case !t.checkedElsewhere && !t.Known():
		in.skip(site, host.ReasonUnknownText)
	}
	return false
}

func (in *interpreter) skip(site placement, reason string) {
	if site.isInHost {
		in.addSkip(site.span, reason)
	}
}

func (h *collector) addSkip(span source.Span, reason string) {
	if skip := (host.Skip{Span: span, Reason: reason}); h.isNew(skip) {
		h.skipped = append(h.skipped, skip)
	}
}

// addCall lists a call. A guessed text is listed only if it parses, since its errors may not be the author's.
func (in *interpreter) addCall(t text, site placement, call host.Call) {
	if in.importing || !in.spendOn(t) {
		return
	}
	call.Text, call.At = t.Text, site.span
	if !site.isInHost {
		in.markHandled(t)
	} else if !t.guessed || in.parses(t, call) {
		in.markHandled(t)
		in.listCall(call)
	}
}

func (h *collector) listCall(call host.Call) {
	var key strings.Builder
	fmt.Fprint(&key, call.Text.Place().Span, call.Text, call.Script, call.Init, call.Database, call.Hiveconf, call.Hivevar)
	if h.isNew(key.String()) {
		h.calls = append(h.calls, call)
	}
}

// parseOutcome is how well a text parses.
type parseOutcome uint8

const (
	parsesWhole parseOutcome = iota
	// mayParse is text that may parse once its holes are filled.
	mayParse
	neverParses
)

func outcomeOf(t text) (worst parseOutcome) {
	reader := sqlsets.NewReader(source.NewFile("", t.String()))
	for s, ok := reader.Next(nil); ok; s, ok = reader.Next(nil) {
		if s.Err != nil && s.Err.Definite {
			return neverParses
		} else if s.Err != nil {
			worst = mayParse
		}
	}
	return worst
}

// parses reports whether a call's text parses. If it may parse once its holes are filled, the call is kept as a
// fallback.
func (h *collector) parses(t text, call host.Call) bool {
	found := outcomeOf(t)
	if found == mayParse {
		h.fallbacks = append(h.fallbacks, fallbackCall{t, call})
	}
	return found == parsesWhole
}

func isOtherDialect(s string) bool { return dialect.Skip(source.NewFile("", s), false) != "" }

// markAllHandled marks the literals of every string in a value as handled.
func (in *interpreter) markAllHandled(v value) {
	in.textsIn(v, in.markHandled)
}

// noteForeign records a text that goes to another engine.
func (in *interpreter) noteForeign(t text) {
	if in.markHandled(t); in.spendOn(t) {
		in.foreign = append(in.foreign, host.Call{Text: t.Text})
	}
}

// markHandled notes that the literals of a text need no more attention.
func (h *collector) markHandled(t text) {
	for _, at := range t.literals {
		delete(h.pending, at)
	}
}

// noteMessage marks as handled the literals that are written inside a call such as print, and all that an
// assertion gets.
func (in *interpreter) noteMessage(name string, args arguments) {
	if strings.HasPrefix(name, "assert") {
		in.markAllHandled(args.all())
	}
	call := in.at(args.node.Span())
	in.textsIn(args.all(), func(t text) {
		for _, at := range t.literals {
			if at.File == call.File && call.Span.Contains(at.Span) {
				delete(in.pending, at)
			}
		}
	})
}
