package plan

// Condense lets go of everything but names and counts: the operators, the splits and the reasons.
func (p *Plan) Condense() {
	if p == nil {
		return
	}
	p.query, p.Vertices, p.reasons = nil, nil, reasons{}
	for _, stage := range p.Stages {
		stage.Scans, stage.Reads, stage.Joins, stage.Shuffle, stage.reasons = nil, nil, nil, nil, reasons{}
	}
	for _, write := range p.Writes {
		write.Sink, write.reasons = nil, reasons{}
	}
}
