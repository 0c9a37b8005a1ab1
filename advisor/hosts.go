package advisor

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/policy"
	"hadvise/advisor/session"
	"hadvise/sqlsets"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// The limits on the sessions that one file is checked in.
const (
	// MaxJobs is how many distinct jobs one script is checked for.
	MaxJobs = 100
	// maxHostText is how many bytes the calls of one host may run together.
	maxHostText = 8 << 20
)

// Hosts is what a project knows of the files that hold or run HiveQL in another language.
type Hosts interface {
	// Read returns what a file holds, or nil if it is no host.
	Read(file *source.File) *Hosted
	// Jobs returns the calls in which hosts run a script.
	Jobs(script *source.File) []host.Call
	// Open returns the file that a call names, or nil.
	Open(name string) *source.File
}

// Hosted is a host that has been read. The places in the Reading lie in File.
type Hosted struct {
	File *source.File
	host.Reading
}

// sessions are the runs of Hive that a file takes part in: the calls of a host, the jobs that run a script,
// or just the script.
type sessions struct {
	// outer stands for the file itself. It has no statements unless it is the only session.
	outer   *Script
	scripts []*Script
	// hosted is nil for a script. calls has the call of each session of a host.
	hosted *Hosted
	calls  []host.Call
	skips  []host.Skip
	// covers are the ignore comments in the host's own language.
	covers []cover
}

// cover holds the rules that are ignored in a part of a host.
type cover struct {
	span    source.Span
	ignores policy.Ignores
}

// sessionsOf reads, plans and checks a file in each of its sessions.
func (a *Advisor) sessionsOf(file *source.File) *sessions {
	if a.config.Hosts != nil && sqlsets.Refusal(file) == "" {
		if hosted := a.config.Hosts.Read(file); hosted != nil {
			return a.readHost(file, hosted)
		}
		if jobs := DistinctJobs(a.config.Hosts.Jobs(file), file); len(jobs) > 0 {
			return a.readJobs(file, jobs)
		}
	}
	return a.Read(file).alone()
}

// alone returns the sessions of a script that no host runs.
func (sc *Script) alone() *sessions { return &sessions{outer: sc, scripts: []*Script{sc}} }

func (a *Advisor) readJobs(file *source.File, jobs []host.Call) *sessions {
	all := &sessions{outer: &Script{File: file, advisor: a}}
	if len(jobs) > MaxJobs {
		jobs, all.skips = jobs[:MaxJobs], []host.Skip{{Reason: fmt.Sprintf("only the first %d jobs that run the script are checked", MaxJobs)}}
	}
	for _, job := range jobs {
		script := a.starting(job, a.start).Read(file)
		if script.Skipped != "" || script.Failure.Kind == Unreadable {
			return script.alone()
		}
		all.scripts = append(all.scripts, script)
	}
	return all
}

func (a *Advisor) readHost(file *source.File, hosted *Hosted) *sessions {
	shown := source.NewFile(file.Path, file.Text)
	shown.Embedded = &source.Embedded{Secrets: hosted.Secrets}
	all := &sessions{outer: &Script{File: shown, advisor: a, state: a.start}, hosted: hosted, skips: slices.Clone(hosted.Skipped)}
	all.readComments()
	room, seen := maxHostText, map[string]bool{}
	for _, call := range a.callsOf(hosted) {
		if call.Script != "" {
			continue
		}
		text := host.Script(call, hosted.File, shown)
		key := fmt.Sprint(call.At, text.Written(text.Whole()).Span, settingsOf(call, nil), text.Text)
		if seen[key] {
			continue
		}
		if seen[key], room = true, room-len(text.Text); room < 0 || call.Text.TooLong() {
			all.skips = append(all.skips, host.Skip{Span: call.At, Reason: host.ReasonTooLong})
			continue
		}
		shown.Embedded.Texts = append(shown.Embedded.Texts, text)
		all.calls, all.scripts = append(all.calls, call), append(all.scripts, a.starting(call, all.outer.state).Read(text))
	}
	return all
}

// callsOf returns a host's calls. Those of a template are made once for each job that runs it.
func (a *Advisor) callsOf(hosted *Hosted) (calls []host.Call) {
	if !hosted.Template {
		return hosted.Calls
	}
	jobs := DistinctJobs(a.config.Hosts.Jobs(hosted.File), hosted.File)
	if len(jobs) == 0 {
		return hosted.Calls
	}
	for _, job := range jobs[:min(len(jobs), MaxJobs)] {
		for _, call := range hosted.Calls {
			call.Init, call.Database = slices.Concat(job.Init, call.Init), job.Database
			call.Hiveconf, call.Hivevar = slices.Concat(job.Hiveconf, call.Hiveconf), slices.Concat(job.Hivevar, call.Hivevar)
			calls = append(calls, call)
		}
	}
	return calls
}

// readComments obeys the hadvise comments in the host's own language. Sizes hold for all its calls.
func (all *sessions) readComments() {
	for _, comment := range all.hosted.Comments {
		text := strings.TrimSuffix(strings.TrimPrefix(all.outer.File.Slice(comment.Span), "<!--"), "-->")
		c := cover{span: comment.Covers}
		into := &c.ignores
		if comment.Covers.Start == comment.Covers.End {
			into = nil
		}
		if all.outer.readDirective(nil, sqlsets.Comment{Span: comment.Span, Text: text}, into); len(c.ignores) > 0 {
			all.covers = append(all.covers, c)
		}
	}
}

// starting returns the advisor for the session of a call, once its init scripts have run.
func (a *Advisor) starting(call host.Call, start state) *Advisor {
	other := *a
	other.start, other.guessed = start, call.Guessed
	other.start.session = SessionOf(call, start.session)
	for _, name := range call.Init {
		if file := a.config.Hosts.Open(name); file != nil {
			other.start = other.Read(file).state
		}
	}
	return &other
}

// SessionOf returns the session that a call starts with. What the user's flags and config give has the last word.
func SessionOf(call host.Call, start session.Session) session.Session {
	s := start
	for _, a := range call.Hiveconf {
		if start.Get(a.Name).Origin.Kind != session.FromFlag {
			s = s.WithHiveconf(a.Name, a.Value.String())
		}
	}
	for _, a := range call.Hivevar {
		if _, given := start.Defines(a.Name); !given {
			s = s.WithHivevar(a.Name, valueOf(a, call))
		}
	}
	if call.Database.Len() > 0 {
		s = s.Apply(nil, &ast.Use{Database: &ast.Ident{Name: strings.ToLower(call.Database.String())}})
	}
	return s
}

// valueOf leaves a variable unknown under its own name if its value is a single hole, or has one
// that Hive would take for another variable of the call.
func valueOf(a host.Assignment, call host.Call) string {
	value := a.Value.String()
	clashes := func(other host.Assignment) bool { return strings.Contains(value, "${"+other.Name+"}") }
	if !a.Value.Known() && (a.Value.IsHole() || slices.ContainsFunc(call.Hivevar, clashes)) {
		return "${" + a.Name + "}"
	}
	return value
}

// DistinctJobs leaves out the jobs that differ from an earlier one only in variables that a script does not read.
func DistinctJobs(jobs []host.Call, script *source.File) []host.Call {
	if len(jobs) < 2 {
		return jobs
	}
	sources, seen := strings.Contains(strings.ToLower(script.Text), "source"), map[string]bool{}
	return slices.DeleteFunc(slices.Clone(jobs), func(job host.Call) (repeats bool) {
		key := settingsOf(job, func(name string) bool { return sources || len(job.Init) > 0 || strings.Contains(script.Text, name) })
		repeats, seen[key] = seen[key], true
		return repeats
	})
}

// settingsOf is equal for calls that start the same session. matters, if not nil, chooses the variables that count.
func settingsOf(call host.Call, matters func(name string) bool) string {
	parts := append([]string{call.Database.String()}, call.Init...)
	for _, a := range call.Hiveconf {
		parts = append(parts, "hiveconf", a.Name, a.Value.String())
	}
	for _, a := range call.Hivevar {
		if matters == nil || matters(a.Name) {
			parts = append(parts, "hivevar", a.Name, valueOf(a, call))
		}
	}
	return fmt.Sprintf("%q", parts)
}
