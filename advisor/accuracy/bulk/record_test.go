package bulk

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hadvise/sqlsets/fixture"
)

var (
	record   = flag.Bool("record", false, "have real Hive judge the safe edits that have no verdict yet")
	recorder = flag.String("recorder", fixture.Path("oracle/oracle"), "the recorder's command")
	releases = flag.String("releases", "3.1.3,4.0.1", "the releases to ask")
	seconds  = flag.Int("seconds", 200, "how long each release may work; a further run goes on from there")
	work     = flag.String("work", filepath.Join(os.TempDir(), "hadvise-bulk"), "the folder that keeps Hive's answers between runs")
)

// TestRecord brings verdicts.tsv and the manual's tables up to date. An exception stays in the file once
// its edit is no longer safe, so that the replay notices if it comes back.
func TestRecord(t *testing.T) {
	if !*record {
		t.Skip("skipped: it needs -record, and Java")
	}
	b, old := newBench(t, true), readVerdicts(t)
	edits := b.safeEdits(append(b.ownSubjects(t), b.publicSubjects(t, func(string) bool { return true })...))
	fresh := slices.DeleteFunc(slices.Clone(edits), func(e edit) bool { return old[e.id].id != "" })
	t.Logf("%d safe edits, of which %d are new", len(edits), len(fresh))
	for release := range strings.SplitSeq(*releases, ",") {
		ask(t, b.tables, release, breadthFirst(fresh, old))
	}
	answers, verdicts, left := readAnswers(t), maps.Clone(old), 0
	maps.DeleteFunc(verdicts, func(_ string, v verdict) bool { return !v.isException() })
	for _, e := range edits {
		v, known := old[e.id]
		if !known {
			v, known = judge(e, answers)
		}
		if !known {
			left++
			continue
		}
		if verdicts[e.id] = v; v.isException() {
			t.Errorf("%s %s %v: %s: %s\n%s", e.origin, e.rule, e.cluster, v.outcome, answers[e.job(e.after).id()].Error, e.after)
		}
	}
	writeVerdicts(t, verdicts)
	fixture.Write(t, pagePath(), pageWith(t, verdicts))
	if left > 0 {
		t.Errorf("%d edits are left; run this again", left)
	}
}

// breadthFirst orders edits so that a run which is cut short has still seen many statements. One edit of each
// statement without a verdict goes first, the shortest ahead. Edits of the query's text are preferred,
// since they break most easily, and those of our own statements do not wait either. Ahead of all
// come the edits of rules that have few verdicts.
func breadthFirst(edits []edit, old map[string]verdict) []edit {
	const few = 30
	type use struct {
		statement string
		run       bool
	}
	seen, seenRewritten, byRule := map[use]bool{}, map[use]bool{}, map[string]int{}
	for _, v := range old {
		byRule[v.rule]++
		u := use{v.statement, v.mode == "run"}
		seen[u], seenRewritten[u] = true, seenRewritten[u] || v.changes == "query"
	}
	var rare, first, rest []edit
	for _, wanted := range []bool{true, false} {
		for _, e := range edits {
			sql := e.job(e.before).sql
			switch u, rewrites := (use{digest(sql), e.run}), sql != e.job(e.after).sql; {
			case rewrites != wanted:
			case byRule[e.rule] < few:
				rare = append(rare, e)
				byRule[e.rule]++
			case !seen[u] || rewrites && !e.run && e.origin == ownFile && !seenRewritten[u]:
				first, seen[u], seenRewritten[u] = append(first, e), true, true
			default:
				rest = append(rest, e)
			}
		}
	}
	slices.SortStableFunc(first, func(a, b edit) int { return len(a.sql) - len(b.sql) })
	return slices.Concat(rare, first, rest)
}

// job is one statement for Hive, with the settings that it runs under.
type job struct {
	cluster
	run         bool
	settings    []string
	target, sql string
}

func (s subject) job(script string) job {
	j := job{cluster: s.cluster, run: s.run, target: s.target}
	file, statements := statementsOf(script)
	for _, statement := range statements {
		j.settings = append(j.settings, file.Slice(statement.Span))
	}
	last := len(j.settings) - 1
	j.settings, j.sql = j.settings[:last], j.settings[last]
	return j
}

func (j job) session() string { return digest(j.cluster, j.run, j.settings) }
func (j job) id() string      { return digest(j.session(), j.sql) }

// answer is what Hive did with a statement.
type answer struct {
	Status, Error string
	Written       map[string]struct{ Digest string }
}

func (a answer) succeeded() bool { return a.Status == "compiled" || a.Status == "ran" }

func judge(e edit, answers map[string]answer) (verdict, bool) {
	was, now := e.job(e.before), e.job(e.after)
	before, after := answers[was.id()], answers[now.id()]
	v := verdict{e.id, e.origin, e.release, e.engine, e.rule, "compile", "settings", digest(was.sql), same}
	if e.run {
		v.mode = "run"
	}
	if was.sql != now.sql {
		v.changes = "query"
	}
	switch {
	case !before.succeeded() && after.succeeded():
		v.outcome = mended
	case !before.succeeded():
		v.outcome = rejected
	case !after.succeeded():
		v.outcome = broken
	case e.run && (len(after.Written) == 0 || !maps.Equal(before.Written, after.Written)):
		v.outcome = otherRows
	}
	return v, before.Status != "" && after.Status != ""
}

// request is a line of the recorder's input: one session with its settings, and then several jobs.
type request struct {
	ID         string   `json:"id"`
	Engine     string   `json:"engine"`
	Run        bool     `json:"run"`
	Statements []string `json:"statements"`
	// Settings counts the first statements, and Jobs has the place of each job's own.
	Settings int
	Jobs     map[string]int
}

// requestsFor shares sessions between the jobs that have no answer, since a session costs more than a
// compilation. It marks them in answers.
func requestsFor(release string, edits []edit, answers map[string]answer) (requests []*request) {
	const mostStatements = 40
	open := map[string]*request{}
	for _, e := range edits {
		for _, j := range []job{e.job(e.before), e.job(e.after)} {
			if j.release != release || answers[j.id()].Status != "" {
				continue
			}
			r := open[j.session()]
			if r == nil || len(r.Statements) >= mostStatements {
				r = &request{Engine: j.engine, Run: j.run, Statements: j.settings, Settings: len(j.settings), Jobs: map[string]int{}}
				requests, open[j.session()] = append(requests, r), r
			}
			if j.run {
				r.Statements = append(r.Statements, "DROP TABLE IF EXISTS result", j.target)
			}
			answers[j.id()], r.Jobs[j.id()], r.Statements = answer{Status: "asked"}, len(r.Statements), append(r.Statements, j.sql)
			r.ID = digest(r.ID, j.id())
		}
	}
	return requests
}

func ask(t *testing.T, tables *warehouse, release string, edits []edit) {
	// Asking slice by slice leaves few edits half answered when the time is up.
	var requests []*request
	answers := readAnswers(t)
	for slice := range slices.Chunk(edits, 500) {
		requests = append(requests, requestsFor(release, slice, answers)...)
	}
	if len(requests) == 0 {
		return
	}
	if err := os.MkdirAll(*work, 0o755); err != nil {
		t.Fatal(err)
	}
	var lines strings.Builder
	for _, r := range requests {
		line, _ := json.Marshal(r)
		lines.Write(append(line, '\n'))
	}
	batch := filepath.Join(*work, digest(lines.String()))
	fixture.Write(t, batch+".in", lines.String())
	fixture.Write(t, batch+".hql", tables.forRecorder())
	command := exec.CommandContext(t.Context(), *recorder, release, "bulk", "--tables="+batch+".hql", fmt.Sprint("--seconds=", *seconds), batch+".in", batch+".out")
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		t.Errorf("Hive %s: %v", release, err)
	}
}

// readAnswers gathers the answers of every batch so far, by job. A setting that Hive rejects fails its session's jobs.
func readAnswers(t *testing.T) map[string]answer {
	answers := map[string]answer{}
	batches, _ := filepath.Glob(filepath.Join(*work, "*.out"))
	for _, batch := range batches {
		requests := map[string]request{}
		for _, r := range fixture.ReadLines[request](t, strings.TrimSuffix(batch, ".out")+".in") {
			requests[r.ID] = r
		}
		for _, response := range fixture.ReadLines[struct {
			ID, Error  string
			Statements []answer
		}](t, batch) {
			if response.Error != "" {
				t.Logf("%s: %s: %s", batch, response.ID, response.Error)
			} else {
				requests[response.ID].collect(response.Statements, answers)
			}
		}
	}
	return answers
}

func (r request) collect(results []answer, answers map[string]answer) {
	refused := slices.IndexFunc(results[:r.Settings], func(a answer) bool { return !a.succeeded() })
	for id, at := range r.Jobs {
		if refused >= 0 {
			answers[id] = results[refused]
		} else if results[at].Status != "skipped" {
			answers[id] = results[at]
		}
	}
}
