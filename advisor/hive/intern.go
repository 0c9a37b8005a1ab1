package hive

import (
	"runtime"
	"sync"
	"weak"
)

// interned holds one *members for each text, which is what lets == compare complex types. It forgets those
// that nothing uses, since typing in an editor makes a new type with each keystroke.
var interned sync.Map // string to weak.Pointer[members]

func intern(m *members) *members {
	own := weak.Make(m)
	for {
		found, loaded := interned.LoadOrStore(m.text, own)
		if !loaded {
			runtime.AddCleanup(m, func(text string) { interned.CompareAndDelete(text, own) }, m.text)
			return m
		}
		if shared := found.(weak.Pointer[members]).Value(); shared != nil {
			return shared
		}
		interned.CompareAndDelete(m.text, found)
	}
}
