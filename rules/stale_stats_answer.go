package rules

import (
	"path"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/catalog"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
)

var staleStatsAnswer = advisor.Rule{
	ID: "stale-stats-answer", Category: advisor.Wrong, Severity: advisor.Warning,
	Summary:     "A count, min or max that Hive may answer from statistics that are out of date",
	CheckScript: checkStaleStats,
}

// statsState follows what a script does to tables' files and statistics.
type statsState struct {
	// touched holds each folder name in the paths of the script's file commands.
	touched map[string]bool
	fresh   map[string]bool
}

func checkStaleStats(script *advisor.ScriptPass) {
	state := statsState{map[string]bool{}, map[string]bool{}}
	for _, s := range script.Statements {
		switch node := s.Node.(type) {
		case *ast.Command:
			for _, folder := range changedFolders(node) {
				state.touched[folder], state.fresh[folder] = true, false
			}
		case *ast.Analyze:
			state.fresh[node.Table.Name] = true
		}
		if s.Query == nil {
			continue
		}
		if scan := statsOnlyScan(s.Query); scan != nil && !state.fresh[scan.Key.Table] {
			state.report(script.At(s), scan)
		}
		for _, sink := range s.Query.Sinks {
			state.fresh[sink.Key.Table] = state.fresh[sink.Key.Table] || sink.Overwrite
		}
	}
}

// changedFolders returns the folder names in the paths that a dfs or hadoop fs command changes.
func changedFolders(command *ast.Command) []string {
	words := strings.Fields(strings.ToLower(command.Args))
	verb := slices.IndexFunc(words, func(word string) bool {
		return slices.Contains([]string{"-put", "-cp", "-mv", "-copyfromlocal", "-movefromlocal", "-appendtofile", "-rm", "-rmr"}, word)
	})
	if verb < 0 {
		return nil
	}
	return strings.Split(strings.Trim(words[len(words)-1], `'"`), "/")
}

// statsOnlyScan returns the scan of a bare SELECT count, min or max, the shape that Hive answers without reading.
func statsOnlyScan(q *query.Query) *query.Scan {
	if len(q.Reads) != 1 || q.Reads[0].RowFilter || q.Reads[0].Hidden || q.Sinks[0].Kind != query.ToClient {
		return nil
	}
	aggregates := 0
	for _, op := range q.Ops {
		switch op := op.(type) {
		case *query.Scan, *query.Filter, *query.Project, *query.Sink:
		case *query.Aggregate:
			if aggregates++; len(op.Keys) > 0 || slices.ContainsFunc(op.Calls, needsRows) {
				return nil
			}
		default:
			return nil
		}
	}
	if aggregates != 1 {
		return nil
	}
	return q.Reads[0].Scan
}

func needsRows(call *query.Expr) bool {
	computed := slices.ContainsFunc(call.Args, func(arg *query.Expr) bool { return arg.Kind == query.Call })
	return call.Distinct || computed || call.Func != "count" && call.Func != "min" && call.Func != "max"
}

func (state statsState) report(p *advisor.Pass, scan *query.Scan) {
	folder, external := scan.Key.Table, false
	if table := scan.Table; table != nil {
		external = table.External == catalog.Yes
		if table.Location != "" {
			folder = path.Base(strings.ToLower(table.Location))
		}
	}
	finding := advisor.Finding{
		Span: scan.Span, Subject: scan.Name,
		Message: "The script changed the files of " + scan.Name + " outside Hive, and Hive may answer this from its old statistics. Run ANALYZE TABLE first, or make it read the rows.",
	}
	if !state.touched[folder] {
		if !external {
			return
		}
		finding.Severity = advisor.Info
		finding.Message = "Hive may answer this from the statistics of " + scan.Name + ", which miss any file that another tool has added to the external table."
	}
	option := p.Set(advisor.Assignment{Key: key.AnswerFromStats, Value: "false"})
	option.Safe, option.Risk = false, "the answer comes from the rows, and may differ"
	finding.Options = []advisor.Option{option}
	p.ReportWhere(func(s session.Session) bool {
		// From Hive 3, external tables are always read.
		return s.On(key.AnswerFromStats) && (!external || s.Version() < session.Version31)
	}, finding)
}
