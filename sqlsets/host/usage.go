package host

import (
	"slices"

	"hadvise/sqlsets/source"
)

// Usage counts how often the calls of a host use each of its bytes. A fix to shared text must suit all its uses.
type Usage struct{ starts, ends []int }

// NewUsage returns the usage of the file that the calls were read from.
func NewUsage(in *source.File, calls []Call) (u Usage) {
	for _, call := range calls {
		for _, p := range call.Text.pieces {
			if p.kind <= decoded && p.at.File == in {
				u.starts, u.ends = append(u.starts, p.at.Span.Start), append(u.ends, p.at.Span.End)
			}
		}
	}
	slices.Sort(u.starts)
	slices.Sort(u.ends)
	return u
}

// Of returns how often the text at the start of a span is used.
func (u Usage) Of(span source.Span) int {
	count := func(offset int) int {
		started, _ := slices.BinarySearch(u.starts, offset+1)
		ended, _ := slices.BinarySearch(u.ends, offset+1)
		return started - ended
	}
	if span.Start == span.End {
		return max(count(span.Start-1), count(span.Start))
	}
	return count(span.Start)
}
