package advisor_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"hadvise/advisor"
	"hadvise/advisor/advisortest"
	"hadvise/advisor/analysis"
	"hadvise/advisor/policy"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// flagColumn returns a rule that reports each use of a column, and offers to rename it.
func flagColumn(name string, severity policy.Severity, renames ...string) *analysis.Rule {
	harm := map[policy.Severity]analysis.Harm{policy.Info: analysis.Harmless, policy.Warning: analysis.Possible, policy.Error: analysis.Certain}[severity]
	category := map[bool]analysis.Category{true: analysis.Fails, false: analysis.Slow}[severity == policy.Error]
	return &analysis.Rule{ID: "no-" + name, Category: category, Harm: harm, Check: func(p *analysis.Pass) {
		for _, node := range p.Nodes() {
			if column, ok := node.(*ast.Column); ok && column.Parts[0].Name == name {
				finding := analysis.Finding{Span: column.Span(), Subject: name, Fault: name[:1], Message: "uses " + name}
				for _, to := range renames {
					finding.Options = append(finding.Options, analysis.Option{Title: to, Safe: true, Edits: []source.Edit{source.Replace(column.Span(), to)}})
				}
				p.Report(finding)
			}
		}
	}}
}

func ruleIDs(result *advisor.Result) (ids []string) {
	for _, f := range result.Findings {
		ids = append(ids, f.Rule)
	}
	return ids
}

func titles(f *advisor.Finding) (all []string) {
	for _, option := range f.Options {
		all = append(all, option.Title)
	}
	return all
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestKinds(t *testing.T) {
	result := advisortest.Analyze(t, nil, `set a=1; reset; SELECT 1; EXPLAIN INSERT INTO t SELECT 1; INSERT INTO t SELECT 1;
CREATE TABLE c AS SELECT 1; LOAD DATA INPATH 'x' INTO TABLE t; CREATE TABLE d (a INT); CREATE ROLE r; use x; SHOW TABLES; SELEC 1`, "")
	var kinds []string
	for _, s := range result.Statements {
		kinds = append(kinds, string(s.Kind))
		if planned := s.Kind == analysis.KindQuery || s.Kind == analysis.KindInsert; planned != (s.Plan != nil) {
			t.Errorf("%s: has a plan is %v", result.File.Slice(s.Span), s.Plan != nil)
		}
	}
	equal(t, "kinds", strings.Join(kinds, " "), "set set query query insert insert insert ddl ddl command command unknown")
}

func TestOptionsAreCheckedByTryingThem(t *testing.T) {
	rules := []*analysis.Rule{
		flagColumn("bad", policy.Warning, "bad /* still */", "fatal", "((", "lesser", "good"),
		flagColumn("fatal", policy.Error), flagColumn("lesser", policy.Info),
	}
	finding := advisortest.Analyze(t, rules, "SELECT bad FROM t", "").Findings[0]
	equal(t, "options", titles(finding), []string{"lesser", "good"})
	equal(t, "costs", finding.Options[0].Costs, []advisor.Cost{{Rule: "no-lesser", Severity: policy.Info, Message: "uses lesser"}})
}

func TestNoEditLandsInsideAVariable(t *testing.T) {
	rules := []*analysis.Rule{flagColumn("bad", policy.Warning, "good")}
	finding := advisortest.Analyze(t, rules, "SELECT ${list} FROM t", "--hivevar list=a,bad").Findings[0]
	equal(t, "options", titles(finding), nil)
}

func TestOneFaultGivesOneFindingWithAllOptions(t *testing.T) {
	rules := []*analysis.Rule{flagColumn("xa", policy.Info, "one"), flagColumn("xb", policy.Warning, "two"), flagColumn("y", policy.Error)}
	result := advisortest.Analyze(t, rules, "SELECT xa, xb FROM t; SELECT y FROM t", "")
	equal(t, "findings, gravest first", ruleIDs(result), []string{"no-y", "no-xb"})
	equal(t, "options", titles(result.Findings[1]), []string{"two", "one"})
}

func TestTheLargerInputComesFirst(t *testing.T) {
	rules := []*analysis.Rule{flagColumn("a", policy.Warning)}
	result := advisortest.Analyze(t, rules, "SELECT max(a) FROM small;\nSELECT max(a) FROM large", "--size small=1G --size large=1T")
	equal(t, "first line", result.Findings[0].Statement.Line(), 2)
}

func TestFingerprints(t *testing.T) {
	prints := func(text string) (all []string) {
		for _, f := range advisortest.Analyze(t, []*analysis.Rule{flagColumn("a", policy.Warning)}, text, "").Findings {
			all = append(all, f.Fingerprint)
		}
		return all
	}
	original := prints("SELECT a FROM t;")
	equal(t, "after reformatting", prints("set x=1;\r\n\r\nselect -- why\r\n  A\r\nfrom T"), original)
	if twice := prints("SELECT a FROM t; SELECT a FROM t;"); twice[0] != original[0] || twice[1] == original[0] {
		t.Errorf("a second copy must be new: %v, then %v", original, twice)
	}
	if slices.Equal(prints("SELECT a FROM other;"), original) {
		t.Error("another statement has the same fingerprint")
	}
}

func TestABugInOneRuleSparesTheOthers(t *testing.T) {
	broken := &analysis.Rule{ID: "broken", Check: func(p *analysis.Pass) {
		if p.Prev == nil {
			panic("oops")
		}
	}}
	config := advisortest.Config(t, []*analysis.Rule{broken, flagColumn("a", policy.Warning)}, "")
	result := advisor.New(config).Analyze(source.NewFile("f", "SELECT a FROM t; SELECT a FROM u"), "f")
	equal(t, "findings", ruleIDs(result), []string{"internal-error", "no-a", "no-a"})
	equal(t, "failure", result.Failure.Reason, "internal error (broken: oops)")
	equal(t, "analysed", []bool{result.Statements[0].Analysed(), result.Statements[1].Analysed()}, []bool{false, true})
}

func TestTezKeysImplyTezUnlessAnEngineIsNamed(t *testing.T) {
	const script = "SELECT 1; set tez.grouping.min-size=100000000; SELECT 1;"
	for _, c := range []struct {
		text, flags string
		want        session.Engine
	}{
		{script, "", session.Tez},
		{script, "--engine mr", session.MR},
		{script + "set hive.execution.engine=tez;", "", session.MR},
		{"SELECT 1;", "", session.MR},
	} {
		equal(t, c.text+c.flags, advisortest.Analyze(t, nil, c.text, c.flags).Statements[0].Plan.Engine, string(c.want))
	}
}

func TestSizesCarryThroughWrittenTables(t *testing.T) {
	result := advisortest.Analyze(t, nil, "-- hadvise: size t=1GiB\nCREATE TABLE copy AS SELECT * FROM t; SELECT a, count(*) FROM copy GROUP BY a", "--profile cdh-5")
	if reducers := result.Statements[1].Plan.Stages[0].Reducers; !reducers.Contains(16) { // 1 GiB at 64 MiB each
		t.Errorf("got %+v", reducers)
	}
}

func TestSetServesOneStatementAlone(t *testing.T) {
	const set, query = "set " + key.MaxReducers, "SELECT 1;"
	for name, c := range map[string]struct{ flags, text, want string }{
		"inserted":           {"", "  " + query, "  " + set + "=9;\n  " + query},
		"changed in place":   {"", set + " = 5; -- why\n" + query, set + " = 9; -- why\n" + query},
		"restored":           {"", set + "=5;\r\n" + query + " -- why\r\n" + query, set + "=9;\r\n" + query + "\r\n" + set + "=5; -- why\r\n" + query},
		"reset":              {"--profile hive-3.1", query + "\n" + query, set + "=9;\n" + query + "\nreset " + key.MaxReducers + ";\n" + query},
		"set again anyway":   {"", query + "\n" + set + "=5;\n" + query, set + "=9;\n" + query + "\n" + set + "=5;\n" + query},
		"a variable stays":   {"--hivevar n=5", set + "=${n};\n" + query, set + "=${n};\n" + set + "=9;\n" + query},
		"above an ignore":    {"", "-- hadvise: ignore no-a\n" + query, set + "=9;\n-- hadvise: ignore no-a\n" + query},
		"no guessed default": {"--profile hive-1.2", query + "\n" + query, "manual"},
	} {
		result := advisortest.Analyze(t, []*analysis.Rule{flagColumn("a", policy.Info)}, c.text, c.flags)
		statements := advisortest.Planned(result)
		target := statements[slices.IndexFunc(statements, (*analysis.Planned).MayRunJob)]
		option := target.Set(analysis.Assignment{Key: key.MaxReducers, Value: "9"})
		got := result.File.Apply(result.File.Whole(), option.Edits)
		if option.Manual != "" {
			got = "manual"
		}
		equal(t, name, got, c.want)
	}
}

func TestTryReplaysTheSetsBetweenAnEditAndItsStatement(t *testing.T) {
	result := advisortest.Analyze(t, nil, "set "+key.BytesPerReducer+"=1000;\nSELECT 1;\nset "+key.MaxReducers+"=7;\nSELECT 2;\nSELECT a FROM t GROUP BY a", "--size t=1000")
	script := result.Script()
	target := slices.Collect(script.Planned())[4]
	outcome, ok := script.Try(target.Statement, target.Correct(analysis.Assignment{Key: key.BytesPerReducer, Value: "100"}))
	if !ok {
		t.Fatal("the edit was refused")
	}
	equal(t, "reducers: 10 wanted, 7 allowed", outcome.Plan.Stages[0].Reducers.Expected, 7)
}

func TestALongScriptGetsTheSameAdviceAtItsEnd(t *testing.T) {
	const tail = "set hivevar:from=t;\nCREATE TABLE copy AS SELECT * FROM ${from};\nSELECT bad, count(*) FROM copy GROUP BY a"
	rules := []*analysis.Rule{flagColumn("bad", policy.Warning, "good")}
	short := advisortest.Analyze(t, rules, tail, "--size t=9GiB")
	long := advisortest.Analyze(t, rules, "SELECT '"+strings.Repeat("x", 3<<20)+"';\n"+tail, "--size t=9GiB")
	equal(t, "options", titles(long.Findings[0]), []string{"good"})
	equal(t, "fingerprint", long.Findings[0].Fingerprint, short.Findings[0].Fingerprint)
	equal(t, "reducers", long.Statements[3].Plan.Stages[0].Reducers, short.Statements[2].Plan.Stages[0].Reducers)
}
