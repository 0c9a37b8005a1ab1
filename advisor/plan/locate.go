package plan

import "hadvise/sqlsets/source"

// Locate gives each stage its line in the statement's file, and each key its text, so that the plan
// can be shown without the file. mask hides the secrets in a key.
func (p *Plan) Locate(file *source.File, mask func(string) string) {
	spell := func(keys []Key) {
		for i, k := range keys {
			if keys[i].name = k.Text(file); k.Expr != nil && k.Expr.Column == nil {
				keys[i].mask = mask
			}
		}
	}
	for _, stage := range p.Stages {
		stage.Line = file.LineNumber(stage.Span.Start)
		if spell(stage.Busiest.Keys); stage.Shuffle != nil {
			spell(stage.Shuffle.Keys)
			spell(stage.Shuffle.Busiest.Keys)
		}
	}
}

// Renumber gives each stage the line for its offset, in a plan that was made from an edited part of its file.
func (p *Plan) Renumber(lineOf func(offset int) int) {
	for _, stage := range p.Stages {
		stage.Line = lineOf(stage.Span.Start)
	}
}
