package token

import (
	"strings"
	"testing"
)

func TestKinds(t *testing.T) {
	for text, want := range map[string]Kind{
		"Ab_1": Word, "1a": Word, "2024_01": Word, "1e": Word, "a${b}c": Word, "1${b}": Word,
		"1": Number, "1.": Number, "1.5e-3": Number, "10L": Number, "1.5BD": Number, "2d": Number, "100M": Size,
		`'a\'b'`: String, `"a"'b'`: String, "'{{ f('a') }}'": String, "`a``b`": Quoted, "\\`a\\`": Quoted,
		"<=>": Symbol, "||": Symbol, "/*+ a */": Hint, "/* a /* b */ */": Comment, "/* a/* */": Comment,
		"-- a; 'b": Comment, "# a": Comment, "{# a #}": Comment, "{%- if a -%}": Tag,
		"${a}${b}": Hole, "${a_${b}}": Hole, "$1": Hole, "{a}": Hole, "{{ a | b('}') }}": Hole,
		"'": Unclosed, "/*": Unclosed, "é": Illegal, "\xff": Illegal, `\;`: Illegal, ";": Semicolon,
	} {
		if got := NewLexer(text, false).Next(); got.Kind != want || got.Text != text {
			t.Errorf("%q is read as %q of kind %d, want kind %d", text, got.Text, got.Kind, want)
		}
	}
}

// FuzzLexer checks that tokens are not empty, and cover everything but white space.
func FuzzLexer(f *testing.F) {
	f.Add("select 1.5bd, 'a\\'${b}', `c` /*+ d */ -- e\n{% if f %}{{ g }}{# h #} $i {j} %(k)s %s;", false)
	f.Add(`set a=\"b\" --c;`, true)
	f.Fuzz(func(t *testing.T, text string, inShell bool) {
		for _, read := range []func(*Lexer, *Token){(*Lexer).Read, (*Lexer).ReadRaw} {
			lexer, end := NewLexer(text, inShell), 0
			for more := true; more; {
				var token Token
				read(lexer, &token)
				more = token.Kind != EOF
				if strings.Trim(text[end:token.Span.Start], " \t\r\n") != "" || more == (token.Text == "") {
					t.Fatalf("%+v follows offset %d", token, end)
				}
				end = token.Span.End
				readValue(&token)
			}
			if end != len(text) {
				t.Fatalf("the tokens end at %d of %d", end, len(text))
			}
		}
	})
}

func readValue(token *Token) {
	switch token.Kind {
	case String:
		token.Value()
	case Tag:
		SplitTag(token.Text)
	default:
		token.Name()
	}
}

func TestWordsAreInLowerCaseAnywhereInALongText(t *testing.T) {
	var words []string
	for length := 1; length < 2000; length += 37 {
		words = append(words, strings.Repeat("Ab", length))
	}
	lexer := NewLexer(strings.Join(words, " "), false)
	for range 2 { // a reader may go back
		lexer.Pos = 0
		for _, word := range words {
			if got := lexer.Next().Word; got != strings.ToLower(word) {
				t.Fatalf("the word of %d letters before offset %d reads as %q", len(word), lexer.Pos, got)
			}
		}
	}
}

func TestLowerChangesOnlyASCIICapitals(t *testing.T) {
	for place := range 9 {
		for c := range 256 {
			text := []byte("Xxxxxxxxxxx")
			text[place+1] = byte(c)
			want := append([]byte("x"), text[1:]...)
			if 'A' <= c && c <= 'Z' {
				want[place+1] += 'a' - 'A'
			}
			if got := Lower(string(text)); got != string(want) {
				t.Fatalf("Lower(%q) = %q, want %q", text, got, want)
			}
		}
	}
}
