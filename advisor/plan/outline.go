package plan

// Outline returns a copy that holds only names and counts. It leaves out the operators, the splits
// and the reasons, which take most of a plan's memory.
func (p *Plan) Outline() *Plan {
	if p == nil {
		return nil
	}
	outline := *p
	outline.query, outline.estimates, outline.Vertices, outline.reasons = nil, nil, nil, reasons{}
	outline.Stages, outline.Writes = copies(p.Stages), copies(p.Writes)
	stageOf := func(original *Stage) *Stage { return outline.Stages[original.Number-1] }
	if p.Bottleneck != nil {
		outline.Bottleneck = stageOf(p.Bottleneck)
	}
	writeOf := make(map[*Write]*Write, len(p.Writes))
	for i, write := range outline.Writes {
		write.Sink, write.columns, write.Stages, write.reasons = nil, nil, mapped(write.Stages, stageOf), reasons{}
		writeOf[p.Writes[i]] = write
	}
	for _, stage := range outline.Stages {
		stage.Scans, stage.Joins, stage.Busiest, stage.reasons = nil, nil, stage.Busiest.outline(), reasons{}
		stage.Inputs = mapped(stage.Inputs, func(e Edge) Edge { return Edge{From: stageOf(e.From), Kind: e.Kind} })
		stage.Reads = mapped(stage.Reads, func(r Read) Read { return Read{Result: r.Result.Totals()} })
		stage.Writes = mapped(stage.Writes, func(w *Write) *Write { return writeOf[w] })
		if stage.Shuffle != nil {
			shuffle := *stage.Shuffle
			shuffle.Op, shuffle.Also, shuffle.Keys, shuffle.Busiest = nil, nil, mapped(shuffle.Keys, Key.outline), shuffle.Busiest.outline()
			stage.Shuffle = &shuffle
		}
	}
	return &outline
}

func (t Task) outline() Task {
	t.Keys, t.Join = mapped(t.Keys, Key.outline), nil
	return t
}

func (k Key) outline() Key {
	k.Expr = nil
	return k
}

func copies[T any](list []*T) []*T { return mapped(list, func(item *T) *T { return new(*item) }) }

func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
