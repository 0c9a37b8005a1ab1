package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

const materializeThreshold = "hive.optimize.cte.materialize.threshold"

var (
	// Two reads are usual in a self-join. From three, writing the rows once tends to be cheaper.
	repeatedReads = advisor.Threshold{Name: "min-reads", Default: 3}
	// Below this, another job to write the rows costs more than the reads that it saves.
	repeatedSize = advisor.Threshold{Name: "min-size", Default: 1 << 30, Bytes: true}
)

var repeatedScan = advisor.Rule{
	ID:          "repeated-scan",
	Summary:     "The same large input is read several times",
	Category:    advisor.Slow,
	Severity:    advisor.Warning,
	Thresholds:  []advisor.Threshold{repeatedReads, repeatedSize},
	Check:       checkRepeatedScan,
	CheckScript: checkRepeatedInserts,
}

func checkRepeatedScan(p *advisor.Pass) {
	if p.Query == nil || int64(len(p.Query.Reads)) < p.Threshold(repeatedReads) {
		return
	}
	engine, _ := p.Session.Engine()
	if engine != session.MR && p.Session.On("hive.optimize.shared.work") {
		return
	}
	for _, reads := range sameInputs(p) {
		if int64(len(reads)) < p.Threshold(repeatedReads) {
			continue
		}
		if size := reads[0].Facts().Size; size.Known && size.Min >= p.Threshold(repeatedSize) {
			p.ReportOnEngine(repeatedFinding(p, reads, size))
		}
	}
}

// checkRepeatedInserts finds a run of inserts that each read the same partitions of one table and nothing
// else, which one multi-insert would do in a single scan.
func checkRepeatedInserts(script *advisor.ScriptPass) {
	var run []*query.Read
	targets := map[string]bool{}
	for _, s := range script.Statements {
		if s.Kind == advisor.KindSet {
			continue
		}
		p := script.At(s)
		read := soleInput(p)
		if read == nil || len(run) > 0 && (inputOf(run[0]) != inputOf(read) || targets[writtenPlace(p)]) {
			run, targets = nil, map[string]bool{}
		}
		if read == nil {
			continue
		}
		run, targets[writtenPlace(p)] = append(run, read), true
		if size := read.Facts().Size; int64(len(run)) == p.Threshold(repeatedReads) && size.Known && size.Min >= p.Threshold(repeatedSize) {
			p.Report(advisor.Finding{
				Span: read.Scan.Span, Subject: read.Scan.Name,
				Message: fmt.Sprintf("%d inserts in a row each read the same %s of %s. One multi-insert reads it once: FROM %[3]s INSERT ... INSERT ...",
					len(run), size.Size(), read.Scan.Name),
			})
		}
	}
}

// soleInput returns the one read of an INSERT that writes one table other than its input, or nil.
func soleInput(p *advisor.Pass) *query.Read {
	if _, ok := p.Node.(*ast.Insert); !ok || p.Conditional || p.Query == nil || len(p.Query.Reads) != 1 || len(p.Query.Sinks) != 1 {
		return nil
	}
	read := p.Query.Reads[0]
	if len(sameInputs(p)) == 0 || read.Scan.View != nil || p.Query.Sinks[0].Name == read.Scan.Name {
		return nil
	}
	return read
}

// writtenPlace names the statement's target, because a multi-insert may not write one twice.
func writtenPlace(p *advisor.Pass) string {
	return strings.ToLower(p.File.Slice(p.Query.Sinks[0].Span))
}

// scannedInput is equal for reads of the same partitions of a table.
type scannedInput struct {
	table      catalog.Name
	partitions string
}

func inputOf(read *query.Read) scannedInput {
	input := scannedInput{table: read.Scan.Table.Name}
	if read.MayPrune() {
		input.partitions = conditionsKey(read)
	}
	return input
}

// sameInputs groups the reads of the same partitions of a table. It leaves out those inside a
// materialized CTE, which cost nothing.
func sameInputs(p *advisor.Pass) [][]*query.Read {
	var groups [][]*query.Read
	index := map[scannedInput]int{}
	for _, read := range p.Query.Reads {
		table := read.Scan.Table
		if table == nil || read.Scan.Ref.Sample != nil || read.Empty || read.Hidden || isMaterialized(p, read.Frame) {
			continue
		}
		key := inputOf(read)
		at, ok := index[key]
		if !ok {
			at, index[key], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], read)
	}
	return groups
}

// conditionsKey is equal for two reads whose partition filters are written alike.
func conditionsKey(read *query.Read) string {
	var key []byte
	var write func(*query.Expr)
	write = func(e *query.Expr) {
		if key = append(append(key, e.Func...), e.Text...); e.Column != nil {
			key = append(key, e.Column.Name...)
		}
		key = append(key, '(')
		for _, arg := range e.Args {
			write(arg)
		}
		key = append(key, ')')
	}
	conditions := read.Partition
	if len(conditions) == 0 {
		conditions = read.Conditions
	}
	for _, cond := range conditions {
		write(cond)
	}
	return string(key)
}

func isMaterialized(p *advisor.Pass, frame *query.Frame) bool {
	threshold, known := p.Session.Int(materializeThreshold)
	return known && threshold >= 0 && repeatedCTE(frame, int(threshold)) != nil
}

// repeatedCTE returns the outermost CTE around a frame that has at least so many uses, or nil.
func repeatedCTE(frame *query.Frame, uses int) *query.Ref {
	var found *query.Ref
	for ; frame.Ref != nil; frame = frame.Parent {
		if def := frame.Ref.Def; !def.IsView && len(def.Refs) >= uses {
			found = frame.Ref
		}
	}
	return found
}

func repeatedFinding(p *advisor.Pass, reads []*query.Read, size estimate.Estimate) advisor.Finding {
	scan := reads[len(reads)-1].Scan
	finding := advisor.Finding{
		Span: scan.Span, Subject: scan.Name,
		Message: fmt.Sprintf("Hive works through the same %s of %s %s times", size.Size(), scan.Name, estimate.Number(int64(len(reads)))),
	}
	ref := repeatedCTE(reads[0].Frame, 2)
	if ref == nil {
		finding.Message += ". Read it once: with conditional aggregates, a multi-insert or a temporary table."
		return finding
	}
	finding.Span = ref.Span
	finding.Message += ", because it runs " + ref.Def.Name + " again for each use. Write its rows once, to a temporary table."
	if p.Session.Profile().Accepts(materializeThreshold) {
		assignments := []advisor.Assignment{{Key: materializeThreshold, Value: strconv.Itoa(len(ref.Def.Refs))}}
		if key := "hive.optimize.cte.materialize.full.aggregate.only"; p.Session.On(key) {
			assignments = append(assignments, advisor.Assignment{Key: key, Value: "false"})
		}
		option := p.Set(assignments...)
		if slices.ContainsFunc(p.Query.Ops, mayDifferEachRun) {
			option.Safe, option.Risk = false, "every use then sees the same rows, where they could differ before"
		}
		finding.Options = []advisor.Option{option}
	}
	return finding
}

func mayDifferEachRun(op query.Op) bool {
	switch op.(type) {
	case *query.Transform:
		return true
	case *query.Limit:
		return op.Info().Nested
	}
	differs := false
	query.EachCall(op, func(e *query.Expr) { differs = differs || !e.Deterministic() })
	return differs
}
