package advisor

// Failure says why hadvise could not check all of a file. The zero value means that it could.
type Failure struct {
	Kind   FailureKind
	Reason string
	// Old marks a failure that the file had before the change under review. It is counted, but does not fail the run.
	Old bool
}

// FailureKind says how much went unchecked, and whose fault that is.
type FailureKind int

// The kinds of failure.
const (
	// Unreadable is a file that is not read at all, such as a binary or one that is too large.
	Unreadable FailureKind = iota + 1
	// PastLimit is a statement, or a file that it sources, that hadvise refuses for its size or depth.
	PastLimit
	// Bug is a panic in hadvise.
	Bug
)

// Happened reports whether there was a failure.
func (f Failure) Happened() bool { return f.Kind != 0 }

// String returns the reason.
func (f Failure) String() string { return f.Reason }
