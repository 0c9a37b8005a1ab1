package workspace

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"hadvise/sqlsets/source"
)

func TestATableThatEveryScriptDefinesKeepsOnlySomeOfTheirTrees(t *testing.T) {
	const fitting, all = 16, 20
	text := "CREATE TABLE tmp (a int);"
	text += strings.Repeat(" ", maxParsedAhead/fitting-len(text))
	root, files := t.TempDir(), fstest.MapFS{".hadvise.yaml": {Data: []byte("version: 1")}}
	for i := range all {
		files[fmt.Sprintf("%02d.hql", i)] = &fstest.MapFile{Data: []byte(text)}
	}
	w := open(t, Tree{Root: root, Committed: true, FS: files})
	scripts, _, _ := w.find([]string{root})
	var loaded []*source.File
	for _, script := range scripts {
		file, err := w.load(script, nil)
		if err != nil {
			t.Fatal(err)
		}
		loaded = append(loaded, file)
	}
	start, err := w.startOf(scripts[0])
	if err != nil {
		t.Fatal(err)
	}
	if got := len(w.definitions(scripts[0].place.top(), start)("tmp")); got != all {
		t.Errorf("got %d definitions, want %d", got, all)
	}
	sharing := 0
	for _, file := range loaded {
		if file.Share(t) {
			sharing++
		}
	}
	if sharing != fitting {
		t.Errorf("%d scripts keep their trees, want %d", sharing, fitting)
	}
	if w.ahead.release(scripts[0].abs); !w.ahead.admit(scripts[all-1].abs, len(text)) {
		t.Error("the end of an analysis made no room")
	}
}
