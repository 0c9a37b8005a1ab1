package plan

func (g *graph) shareWork() {}
