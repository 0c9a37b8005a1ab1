// Package heap sets the pace of the garbage collector.
package heap

import (
	"math"
	"runtime/debug"
	"sync"
)

// ballast counts as live heap. Its pages are never touched, so they cost no memory.
var ballast []byte //nolint:unused // Holding it is its use.

// MakeRoom lets 64 MiB more garbage gather between collections, for the rest of the process. The collector paces
// itself by the live heap, which is small during an analysis while much is allocated. Unlike a higher GOGC,
// this does not multiply the heap of a large run. It does nothing under a memory limit, which it would use up.
var MakeRoom = sync.OnceFunc(func() {
	if !isLimited() {
		ballast = make([]byte, 64<<20)
	}
})

func isLimited() bool { return debug.SetMemoryLimit(-1) != math.MaxInt64 }
