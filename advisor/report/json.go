package report

import (
	"io"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
	"hadvise/sqlsets/source"
)

const jsonVersion = 1

type jsonSkip struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	Line   int    `json:"line,omitempty"`
}

type jsonStatement struct {
	Line   int           `json:"line"`
	Kind   analysis.Kind `json:"kind"`
	Parsed bool          `json:"parsed"`
	Plan   *jsonPlan     `json:"plan,omitempty"`
	// The rest is set only after a comparison.
	PlanBefore *jsonPlan  `json:"plan_before,omitempty"`
	Change     string     `json:"change,omitempty"`
	Cause      *jsonCause `json:"cause,omitempty"`
}

type jsonPlan struct {
	Engine       string        `json:"engine"`
	Merge        bool          `json:"merge"`
	OutputFiles  *jsonEstimate `json:"output_files"`
	GathersStats bool          `json:"gathers_stats,omitempty"`
	Truncated    bool          `json:"truncated,omitempty"`
	Unsupported  bool          `json:"unsupported,omitempty"`
	Bottleneck   int           `json:"bottleneck,omitempty"`
	Missing      *jsonFact     `json:"missing,omitempty"`
	Stages       []jsonStage   `json:"stages"`
}

type jsonFact struct {
	Fact   string `json:"fact"`
	Table  string `json:"table"`
	Column string `json:"column,omitempty"`
}

type jsonStage struct {
	Name        string        `json:"name"`
	Line        int           `json:"line"`
	Tables      []string      `json:"tables"`
	SideTables  []string      `json:"side_tables"`
	Inputs      []int         `json:"inputs"`
	Conditional bool          `json:"conditional,omitempty"`
	Reduce      bool          `json:"reduce"`
	Keys        []string      `json:"keys"`
	Mappers     *jsonEstimate `json:"mappers"`
	Reducers    *jsonEstimate `json:"reducers"`
	Busiest     *jsonTask     `json:"busiest"`
}

type jsonTask struct {
	Task  string        `json:"task"`
	Bytes *jsonEstimate `json:"bytes"`
	Rows  *jsonEstimate `json:"rows"`
	Cause plan.Cause    `json:"cause,omitempty"`
}

type jsonEstimate struct {
	Expected int64  `json:"expected"`
	Min      int64  `json:"min"`
	Max      int64  `json:"max"`
	Basis    string `json:"basis"`
}

type jsonFinding struct {
	Rule        string       `json:"rule"`
	Category    string       `json:"category"`
	Severity    string       `json:"severity"`
	Line        int          `json:"line"`
	Column      int          `json:"column"`
	EndLine     int          `json:"end_line"`
	EndColumn   int          `json:"end_column"`
	Message     string       `json:"message"`
	Assumes     []string     `json:"assumes"`
	Fingerprint string       `json:"fingerprint"`
	Options     []jsonOption `json:"options"`
	Cause       *jsonCause   `json:"cause,omitempty"`
}

type jsonOption struct {
	Title  string     `json:"title"`
	Safe   bool       `json:"safe"`
	Risk   string     `json:"risk,omitempty"`
	Manual string     `json:"manual,omitempty"`
	Costs  []jsonCost `json:"costs"`
	Edits  []jsonEdit `json:"edits"`
	Plan   *jsonPlan  `json:"plan,omitempty"`
}

type jsonCost struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

type jsonEdit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

// JSON writes every statement, plan and finding, whatever MinSeverity and Plan say.
func JSON(w io.Writer, r *Report) error {
	files := lazily(r.unskipped(), func(result *advisor.Result) members {
		return fileJSON(result, lazily(result.Statements, statementJSON), func(f *advisor.Finding) jsonFinding { return findingJSON(result, f) })
	})
	if r.Since != nil {
		files = changedFilesJSON(r)
	}
	skipped := each(r.Skips(), func(s Skip) jsonSkip { return jsonSkip{s.Path, s.Reason, s.Line} })
	top := members{{"version", jsonVersion}, {"files", files}, {"skipped", skipped}, {"notes", orEmpty(r.Notes())}}
	if r.Upgrade != nil {
		top = append(top, member{"upgrade", r.upgradeJSON()})
	}
	return writeJSON(w, top)
}

func fileJSON(result *advisor.Result, statements items, finding func(*advisor.Finding) jsonFinding) members {
	return members{{"path", result.File.Path}, {"statements", statements}, {"findings", lazily(result.Findings, finding)}}
}

func findingJSON(result *advisor.Result, f *advisor.Finding) jsonFinding {
	start, end := result.File.Position(f.Span.Start), result.File.Position(f.Span.End)
	return jsonFinding{
		Rule: f.Rule, Category: f.Category.String(), Severity: f.Severity.String(),
		Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column,
		Message: f.Message, Assumes: orEmpty(f.Assumes.Names()), Fingerprint: f.Fingerprint, Options: each(f.Options, optionJSON),
	}
}

func statementJSON(s *advisor.Statement) jsonStatement {
	out := jsonStatement{Line: s.Line(), Kind: s.Kind, Parsed: s.Err == nil, Plan: planJSON(s.Plan)}
	if s.Before != nil {
		out.PlanBefore = planJSON(s.Before.Plan)
	}
	return out
}

func optionJSON(o advisor.Option) jsonOption {
	return jsonOption{
		Title: o.Title, Safe: o.Safe, Risk: o.Risk, Manual: o.Manual, Plan: planJSON(o.Plan),
		Costs: each(o.Costs, func(c advisor.Cost) jsonCost { return jsonCost{c.Rule, c.Severity.String(), c.Message} }),
		Edits: each(o.Edits, func(e source.Edit) jsonEdit { return jsonEdit{e.Span.Start, e.Span.End, e.Text} }),
	}
}

func planJSON(p *plan.Plan) *jsonPlan {
	if p == nil {
		return nil
	}
	out := &jsonPlan{
		Engine: p.Engine, Merge: p.Merge, OutputFiles: estimateJSON(p.OutputFiles),
		GathersStats: p.GathersStats, Truncated: p.Truncated, Unsupported: p.Unsupported,
		Stages: each(p.Stages, stageJSON),
	}
	if p.Bottleneck != nil {
		out.Bottleneck = p.Bottleneck.Number
	}
	if fact := p.Missing; fact != nil {
		out.Missing = &jsonFact{string(fact.Kind), fact.Table, fact.Column}
	}
	return out
}

func stageJSON(s *plan.Stage) jsonStage {
	out := jsonStage{
		Name: s.Name, Line: s.Line, Tables: orEmpty(s.Tables), SideTables: orEmpty(s.SideTables),
		Inputs:      each(s.Inputs, func(e plan.Edge) int { return e.From.Number }),
		Conditional: s.Conditional, Reduce: s.Reduce, Keys: []string{},
		Mappers: estimateJSON(s.Mappers), Reducers: estimateJSON(s.Reducers),
	}
	if s.Shuffle != nil {
		out.Keys = each(s.Shuffle.Keys, plan.Key.Name)
	}
	if task := s.Busiest; task.Bytes.Known {
		out.Busiest = &jsonTask{taskName(task), estimateJSON(task.Bytes), estimateJSON(task.Rows), task.Cause}
	}
	return out
}

func estimateJSON(e estimate.Estimate) *jsonEstimate {
	if !e.Known {
		return nil
	}
	return &jsonEstimate{Expected: e.Expected, Min: e.Min, Max: e.Max, Basis: e.Basis.String()}
}
