package python

import (
	"hadvise/sqlsets/host"
)

// rewriter builds a text from another, some of whose parts are replaced.
type rewriter struct {
	from text
	// kept is from with escape added, for the parts that are not replaced.
	kept   host.Text
	escape host.Escape
	pieces []host.Text
	copied int
}

func newRewriter(t text, escape host.Escape) *rewriter {
	return &rewriter{from: t, kept: t.Quoted(escape), escape: escape}
}

func (r *rewriter) put(start, end int, piece host.Text) {
	r.pieces, r.copied = append(r.pieces, r.kept.Slice(r.copied, start), piece), end
}

// fill puts a value in place of a part.
func (r *rewriter) fill(start, end int, with text) {
	r.from.absorb(with)
	r.put(start, end, with.Text)
}

// decode replaces a part with what it stands for.
func (r *rewriter) decode(start, end int, meaning string) {
	r.put(start, end, r.from.Slice(start, end).Decode(meaning, r.escape))
}

func (in *interpreter) finish(r *rewriter) text {
	t := r.from.with(host.Join(append(r.pieces, r.kept.Slice(r.copied, r.from.Len()))...))
	in.spend(len(r.pieces))
	in.spendOn(t)
	return t
}
