package forge

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

const twoHunks = "@@ -1,3 +1,3 @@ heading\n a\n-b\n+B\n c\n@@ -10,2 +10,3 @@\n+--- x\n j\n k\n\\ No newline at end of file"

func TestPatchLines(t *testing.T) {
	patch := ParsePatch(twoHunks)
	for _, c := range []struct {
		first, last int
		want        bool
	}{{1, 3, true}, {4, 4, false}, {3, 10, false}, {10, 12, true}, {13, 13, false}, {0, 0, false}} {
		if got := patch.Covers(c.first, c.last); got != c.want {
			t.Errorf("Covers(%d, %d) = %t", c.first, c.last, got)
		}
	}
	for line, want := range map[int]int{1: 1, 2: 0, 3: 3, 10: 0, 11: 10, 12: 11} {
		if got := patch.oldLine(line); got != want {
			t.Errorf("oldLine(%d) = %d, want %d", line, got, want)
		}
	}
}

func TestBrokenPatchIsEmpty(t *testing.T) {
	for _, text := range []string{"", "Binary files a/x and b/x differ\n", "@@ -1,5 +1,5 @@\n a\n", "@@ nonsense @@\n"} {
		if !ParsePatch(text).Empty() {
			t.Errorf("%q has hunks", text)
		}
	}
}

func TestUndoReversesAnyDiff(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lines := []string{"a\n", "\n", "-- comment\n", "++ b\n", "@@ c\n", "\\ d\n", " e\n"}
	text := func() string {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(lines[random.IntN(len(lines))])
		}
		return text.String()
	}
	for range 500 {
		before, after := text(), text()
		unified := udiff.Unified("a", "b", before, after)
		if got, ok := ParsePatch(unified).Undo(after); !ok || got != before {
			t.Fatalf("undoing\n%s\ngave %q, %t; want %q", unified, got, ok, before)
		}
	}
}

func TestUndoChecksTheText(t *testing.T) {
	patch := ParsePatch("@@ -1 +1 @@\n-a\n+b -- \uFFFD\r\n")
	for text, want := range map[string]bool{"b -- \xe9\r\n": true, "c -- \xe9\r\n": false, "": false} {
		if _, ok := patch.Undo(text); ok != want {
			t.Errorf("Undo(%q) fits: %t", text, ok)
		}
	}
}
