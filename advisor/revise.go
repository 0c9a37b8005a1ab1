package advisor

import (
	"cmp"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/policy"
	"hadvise/sqlsets/source"
)

// Offer is a finding on a statement, as its rule stated it. Its options have not been tried.
type Offer struct {
	analysis.Finding
	Severity policy.Severity
}

// SlowWarning reports a warning about speed.
func (o Offer) SlowWarning() bool { return o.Category == analysis.Slow && o.Severity >= policy.Warning }

// Offers returns the findings on a statement that are not silenced.
func (sc *Script) Offers(target *analysis.Statement) (offers []Offer) {
	s := sc.steps[target.Index]
	for _, d := range sc.unsilenced(slices.Clone(s.reported)) {
		offer := Offer{d.Finding, sc.advisor.config.Settings.Severity(d.Finding)}
		offer.Message = s.Secrets().Redact(offer.Message)
		offers = append(offers, offer)
	}
	return offers
}

// SpeedTrial is an option that a search for speed has tried.
type SpeedTrial struct {
	Option
	// Mends counts the warnings about speed that go away, less those that come.
	Mends int
}

// TryForSpeed is Try for an option that nobody asked for by name. The result is safe if it also lifts
// no guard and reverses no choice of the author's; the caller judges what it gains. An option that is not
// safe is allowed only when it changes nothing but settings, and none may bring a warning other than about speed.
func (sc *Script) TryForSpeed(target *analysis.Statement, option analysis.Option) (SpeedTrial, bool) {
	t, ok := sc.try(sc.steps[target.Index], option, analysis.Slow)
	if !ok || !option.Safe || sc.writesSecret(target, option) {
		return SpeedTrial{}, false
	}
	doubt := cmp.Or(t.change.RowDoubt(), t.change.ChoiceDoubt())
	tried := SpeedTrial{Option: t.describe(option, doubt)}
	for sign, steps := range map[int][]*step{1: t.before, -1: t.after} {
		for _, s := range steps {
			for _, d := range s.reported {
				switch offer := (Offer{d.Finding, sc.advisor.config.Settings.Severity(d.Finding)}); {
				case offer.SlowWarning():
					tried.Mends += sign
				case sign < 0 && offer.Severity >= policy.Warning && t.gone[d.kind()] < 0:
					return SpeedTrial{}, false
				}
			}
		}
	}
	return tried, doubt == "" || len(option.Assignments) > 0 && !t.change.Rewrites()
}

func (sc *Script) writesSecret(target *analysis.Statement, option analysis.Option) bool {
	return holdsSecret(option, target.Secrets().Redact)
}

// Revised reads the script with a tried option applied, and finds target in it. Edits add queries only ahead
// of the one that they serve, so it counts from the end. It reports false if the statement is lost.
func (sc *Script) Revised(target *analysis.Statement, option Option) (*Script, *analysis.Planned, bool) {
	file := source.NewFile(sc.File.Path, sc.File.Apply(sc.File.Whole(), option.Edits))
	if sc.File.Origin != nil {
		file.Origin = revisedOrigin{sc.File, window{edits: source.SortEdits(option.Edits)}}
	}
	revised := sc.advisor.Read(file)
	jobs := func(steps []*step) []*step {
		return slices.DeleteFunc(slices.Clone(steps), func(s *step) bool { return !s.MayRunJob() })
	}
	all := jobs(revised.steps)
	at := len(all) - len(jobs(sc.steps[target.Index:]))
	if revised.Failure.Happened() || at < 0 || at >= len(all) {
		return nil, nil, false
	}
	planned := all[at].Resolve()
	return revised, planned, planned.Query != nil
}

// revisedOrigin shows the places of an edited text where they were before the edits.
type revisedOrigin struct {
	before *source.File
	window
}

func (o revisedOrigin) Where(span source.Span) source.Location {
	return o.before.Written(source.Span{Start: o.unedited(span.Start), End: o.unedited(span.End)})
}

func (revisedOrigin) Edit(source.Edit) (source.Edit, bool) { return source.Edit{}, false }
