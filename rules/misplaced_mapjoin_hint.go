package rules

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

var misplacedMapJoinHint = analysis.Rule{
	ID:       "misplaced-mapjoin-hint",
	Summary:  "A MAPJOIN or STREAMTABLE hint that names no input of a join in its own SELECT",
	Category: analysis.Noop,
	Harm:     analysis.Certain,
	Check:    checkMisplacedHints,
}

// joinInputs is what the hints of one SELECT can name.
type joinInputs struct {
	sel *ast.Select
	// names are the aliases of what it joins, or the tables' names where they have none.
	names []string
	// aliasOf gives the alias that hides a table's name.
	aliasOf map[string]string
	// unclear reports a variable that may stand for a name or a join.
	unclear bool
}

func checkMisplacedHints(p *analysis.Pass) {
	var selects []*ast.Select
	inspectQueries(p, func(node ast.Node) {
		if sel, ok := node.(*ast.Select); ok {
			selects = append(selects, sel)
		}
	})
	if !slices.ContainsFunc(selects, func(sel *ast.Select) bool { return len(sel.Hints) > 0 }) {
		return
	}
	blocks := make([]joinInputs, len(selects))
	for i, sel := range selects {
		blocks[i] = joinInputsOf(p, sel)
	}
	for _, block := range blocks {
		for _, hint := range block.sel.Hints {
			if (hint.Name == "mapjoin" || hint.Name == "streamtable") && block.misses(p, hint) {
				p.Report(misplacedHint(p, hint, block, blocks))
			}
		}
	}
}

func joinInputsOf(p *analysis.Pass, sel *ast.Select) joinInputs {
	block, from := joinInputs{sel: sel, aliasOf: map[string]string{}}, sel.From
	if insert, ok := p.Node.(*ast.Insert); ok && from == nil {
		from = insert.From
	}
	if from != nil {
		block.add(from)
	}
	if len(block.names) < 2 {
		block.names = nil
	}
	return block
}

func (b *joinInputs) add(relation ast.Relation) {
	var alias *ast.Ident
	switch relation := relation.(type) {
	case *ast.From:
		b.add(relation.First)
		for _, join := range relation.Joins {
			b.add(join.Right)
		}
		return
	case *ast.Lateral:
		b.add(relation.Input)
		return
	case *ast.Table:
		if alias = relation.Alias; alias == nil {
			alias = &ast.Ident{Name: relation.Name.Name, Hole: ast.MayHoldHole(relation.Name.Name)}
		}
		b.aliasOf[relation.Name.Name] = alias.Name
	case *ast.Derived:
		alias = relation.Alias
	case *ast.TableFunction:
		alias = relation.Alias
	}
	if alias == nil || alias.Hole {
		b.unclear = true
	} else {
		b.names = append(b.names, alias.Name)
	}
}

func (b *joinInputs) joins(name string) bool { return slices.Contains(b.names, name) }

// misses reports a hint of which no name is an input. MAPJOIN(None) names none on purpose: it forbids map joins.
func (b *joinInputs) misses(p *analysis.Pass, hint *ast.Hint) bool {
	hidden := b.unclear || p.Conditional || p.HasVariableIn(hint.Span()) ||
		slices.ContainsFunc(p.Nodes(), func(n ast.Node) bool { q, ok := n.(*ast.Query); return ok && len(q.Holes) > 0 })
	return !hidden && len(hint.Args) > 0 && !slices.Contains(hint.Args, "none") && !slices.ContainsFunc(hint.Args, b.joins)
}

func misplacedHint(p *analysis.Pass, hint *ast.Hint, own joinInputs, blocks []joinInputs) analysis.Finding {
	kind, name := strings.ToUpper(hint.Name), hint.Args[0]
	finding := analysis.Finding{Span: hint.Span(), Subject: name}
	removal := source.Replace(source.Span{Start: hint.Span().Start, End: nextWord(p, hint.Span().End)}, "")
	home := slices.IndexFunc(blocks, func(b joinInputs) bool { return b.joins(name) })
	var mend analysis.Option
	switch alias := own.aliasOf[name]; {
	case own.joins(alias):
		finding.Message = fmt.Sprintf("This %s hint does nothing: it names the table %s, which the join knows only as %s.", kind, name, alias)
		if text := "/*+ " + kind + "(" + alias + ") */"; len(hint.Args) == 1 {
			mend = analysis.Option{Title: "write " + text, Edits: []source.Edit{source.Replace(hint.Span(), text)}}
		}
	case home >= 0:
		sel := blocks[home].sel
		finding.Message = fmt.Sprintf("This %s hint does nothing: a hint holds only for the joins of its own SELECT, and %s is joined by the one on line %d.",
			kind, name, p.File.LineNumber(sel.Keyword.Start))
		if len(sel.Hints) == 0 {
			mend = analysis.Option{Title: "move the hint to that SELECT", Edits: []source.Edit{removal, source.Insert(sel.Keyword.End, " "+p.File.Slice(hint.Span()))}}
		}
	case len(own.names) == 0:
		finding.Message = fmt.Sprintf("This %s hint does nothing, since its SELECT has no join.", kind)
	default:
		finding.Message = fmt.Sprintf("This %s hint does nothing: its SELECT joins %s, but nothing named %s.", kind, strings.Join(own.names, ", "), name)
	}
	ignored := whyHintIsIgnored(p.Session, hint)
	if finding.Message += ignored; len(own.sel.Hints) > 1 {
		return finding // the comment holds other hints too
	}
	if ignored == "" && mend.Edits != nil {
		mend.Risk = "Hive then obeys the hint, whatever the size of the tables"
		finding.Options = append(finding.Options, mend)
	}
	finding.Options = append(finding.Options, analysis.Option{
		Title: "delete the hint", Edits: []source.Edit{removal}, Risk: "another engine that runs the script may obey it",
	})
	return finding
}

// whyHintIsIgnored returns a sentence when Hive would not obey the hint in its right place either.
func whyHintIsIgnored(s session.Session, hint *ast.Hint) string {
	switch engine, _ := s.Engine(); {
	case hint.Name != "mapjoin":
		return ""
	case engine == session.Tez:
		return " Tez ignores even one that is well placed, and chooses map joins by size."
	case !s.Off(key.IgnoreMapJoinHint):
		return " While " + key.IgnoreMapJoinHint + " is on, Hive ignores even one that is well placed, and chooses map joins by size."
	}
	return ""
}

// nextWord skips the spaces at an offset.
func nextWord(p *analysis.Pass, at int) int {
	return len(p.File.Text) - len(strings.TrimLeft(p.File.Text[at:], " "))
}
