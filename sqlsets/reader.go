package sqlsets

import "hadvise/sqlsets/source"

// Reader yields a file's statements in order. It serves one goroutine.
type Reader struct{ file *source.File }

// NewReader returns a reader at the start of file, which Sniff should have passed.
func NewReader(file *source.File) *Reader { return &Reader{file} }

// Next reads the next statement with the variables now in force. Empty statements are skipped.
func (r *Reader) Next(vars Variables) (*Statement, bool) { return nil, false }

// TrailingComments returns the comments after the last statement, once Next has returned false.
func (r *Reader) TrailingComments() []Comment { return nil }

// Sniff returns the reason not to read file at all, or nil. The error is Definite when the file
// is meant for Hive but cannot be used (UTF-16, too large), and not when it is something else.
func Sniff(file *source.File) *Error { return nil }

// Client is a family of clients that cut scripts alike.
type Client uint8

// The clients whose splitting differs from the newest Beeline's.
const (
	CLI12     Client = iota // the Hive CLI of 1.2 and CDH 5, which ignores quotes
	CLI23                   // the Hive CLI of 2.3, 3.1 and CDH 6, where ' and " toggle independently
	CLI40                   // the Hive CLI of 4.0, which matches quotes by kind
	Beeline12               // Beeline 1.2, which cuts at every semicolon
	Beeline23               // Beeline 2.3 and 3.1, which strip -- comments but not /* */
)

// Miscut is a comment that makes a client cut the script in the wrong place.
type Miscut struct {
	Comment Comment
	// At is the semicolon, or the quote that is never closed.
	At source.Span
}

// Miscuts returns the comments, of those given, that mislead client.
func Miscuts(file *source.File, comments []Comment, client Client) []Miscut { return nil }
