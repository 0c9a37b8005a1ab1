package rules

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
)

// ban is one of Hive's strict checks. It lists the settings that switch the check on in different releases.
type ban []string

// inForce reports whether Hive applies the check. Any value of hive.mapred.mode overrides them.
func (b ban) inForce(s session.Session) bool {
	if mode := s.Get(key.MapredMode); mode.IsSet() || mode.Value != "" {
		return mode.Value == "strict"
	}
	return slices.ContainsFunc(b, s.On)
}

// source names the setting that has switched the check on, for a message.
func (b ban) source(s session.Session) string {
	if s.IsSet(key.MapredMode) {
		return key.MapredMode + "=strict"
	}
	if at := slices.IndexFunc(b, s.On); at >= 0 {
		return b[at]
	}
	return b[0]
}

// lift returns the option that switches this check off, and no other. There is none under hive.mapred.mode.
func (b ban) lift(p *analysis.Pass, risk string) []analysis.Option {
	name := b.source(p.Session)
	if !p.Session.Profile().Accepts(name) {
		return nil
	}
	option := p.Set(analysis.Assignment{Key: name, Value: "false"})
	option.Safe, option.Risk = false, risk
	return []analysis.Option{option}
}

// onEveryRelease reports whether something holds on each release that the profile may stand for.
func onEveryRelease(s session.Session, holds func(session.Session) bool) bool {
	return !slices.ContainsFunc(s.Profile().Candidates(), func(p session.Profile) bool { return !holds(s.As(p)) })
}
