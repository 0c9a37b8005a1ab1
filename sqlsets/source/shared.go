package source

import "sync"

// shared holds what the readers of one text have worked out, one value of each type.
type shared struct {
	mu        sync.Mutex
	values    []any
	forgotten bool
}

// NewSharedFile returns a file whose readers take over each other's results through Share, until Forget.
func NewSharedFile(path, text string) *File { return &File{Path: path, Text: text, shared: &shared{}} }

// Renamed returns the same text under another path. The two files share their results.
func (f *File) Renamed(path string) *File { return &File{Path: path, Text: f.Text, shared: f.shared} }

// Forget drops the results that the file's readers share, and keeps no more.
func (f *File) Forget() {
	if s := f.shared; s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.values, s.forgotten = nil, true
	}
}

// Shared returns the value of type T that an earlier reader of the file has left, if any.
func Shared[T any](f *File) (value T, found bool) {
	if s := f.shared; s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, v := range s.values {
			if value, found = v.(T); found {
				break
			}
		}
	}
	return value, found
}

// Share leaves a value for later readers, and reports whether the file keeps it. It must hold under each of
// the file's paths.
func (f *File) Share(value any) bool {
	s := f.shared
	if s == nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.forgotten {
		s.values = append(s.values, value)
	}
	return !s.forgotten
}

// Once returns the shared value of type T, or else computes and shares it.
func Once[T any](f *File, compute func() T) T {
	value, found := Shared[T](f)
	if !found {
		value = compute()
		f.Share(value)
	}
	return value
}
