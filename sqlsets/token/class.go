package token

const (
	nameClass      = 1
	spaceClass     = 2
	referenceClass = 4
)

// classes answers the commonest questions about a byte without a branch.
var classes = func() (table [256]byte) {
	for i := range table {
		switch c := byte(i); {
		case isLetter(c), isDigit(c), c == '_':
			table[c] = nameClass
		case isBlank(c), isLineEnd(c):
			table[c] = spaceClass
		case c == '$', c == '{', c == '%', c == '\\', c == '#', c == '@', c == '<':
			table[c] = referenceClass
		}
	}
	return table
}()

func isUpper(c byte) bool   { return c-'A' < 26 }
func isLetter(c byte) bool  { return c|0x20-'a' < 26 }
func isDigit(c byte) bool   { return c-'0' < 10 }
func isName(c byte) bool    { return classes[c]&nameClass != 0 }
func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }
func isSpace(c byte) bool   { return classes[c]&spaceClass != 0 }
func isQuote(c byte) bool   { return c == '\'' || c == '"' }
