package advisor

import (
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/sqlsets/source"
)

// window is a run of neighbouring statements that is read again, with its edits.
type window struct {
	// first is the place of its first statement among the script's own.
	first      int
	statements []*step
	span       source.Span
	edits      []source.Edit
}

// unedited returns the place in the file of an offset in the window's edited text. New text stands where its edit does.
func (w window) unedited(offset int) int {
	at := w.span.Start + offset
	for _, edit := range w.edits {
		if at < edit.Span.Start+len(edit.Text) {
			return min(at, edit.Span.Start)
		}
		at += edit.Span.End - edit.Span.Start - len(edit.Text)
	}
	return at
}

// prepare groups the target and the statements that the edits touch.
func (t *trial) prepare(edits []source.Edit) (_ []window, ok bool) {
	sc := t.script
	if t.edits, ok = sc.spelt(edits); !ok {
		return nil, false
	}
	touched := []int{indexAt(sc.own, t.target.Span.Start)}
	for _, edit := range t.edits {
		first, last := sc.touchedBy(edit)
		for i := first; i <= last; i++ {
			if !sc.own[i].Editable(edit.Span) {
				return nil, false
			}
			touched = append(touched, i)
		}
	}
	slices.Sort(touched)
	return sc.windows(slices.Compact(touched), t.edits), true
}

// spelt sorts edits, and escapes their text for a file that a shell reads first. It reports false
// unless there are some, and they can all be made.
func (sc *Script) spelt(edits []source.Edit) ([]source.Edit, bool) {
	edits, end := slices.Clone(source.SortEdits(edits)), 0
	for i, edit := range edits {
		if edit.Span.Start < end || edit.Span.End < edit.Span.Start || edit.Span.End > len(sc.File.Text) {
			return nil, false
		}
		first, _ := sc.touchedBy(edit)
		text, fits := sc.own[first].Escape(edit.Text)
		if edits[i].Text, end = text, edit.Span.End; !fits {
			return nil, false
		}
	}
	return edits, len(edits) > 0
}

// touchedBy returns the first and last of the script's own statements that an edit touches.
func (sc *Script) touchedBy(edit source.Edit) (first, last int) {
	first, last = indexAt(sc.own, edit.Span.Start), indexAt(sc.own, max(edit.Span.Start, edit.Span.End-1))
	if first < last && edit.Span.Start >= sc.own[first].Extent().End {
		first++ // only blanks of the earlier statement are touched
	}
	return first, last
}

func (sc *Script) deletesSet(edit source.Edit) bool {
	first, _ := sc.touchedBy(edit)
	return edit.Text == "" && sc.own[first].Kind == analysis.KindSet && edit.Span.Contains(sc.own[first].Span)
}

func (sc *Script) windows(touched []int, edits []source.Edit) (windows []window) {
	for n, i := range touched {
		s := sc.own[i]
		if n == 0 || touched[n-1] != i-1 {
			windows = append(windows, window{first: i, span: s.Extent()})
		}
		w := &windows[len(windows)-1]
		w.statements, w.span = append(w.statements, s), w.span.Join(s.Extent())
		for len(edits) > 0 && indexAt(sc.own, max(edits[0].Span.Start, edits[0].Span.End-1)) <= i {
			w.edits, w.span, edits = append(w.edits, edits[0]), w.span.Join(edits[0].Span), edits[1:]
		}
	}
	return windows
}
