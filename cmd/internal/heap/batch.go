package heap

import (
	"runtime"
	"runtime/metrics"
	"sync"
)

// batchRoom is the further garbage that may gather while a batch runs.
const batchRoom = 128 << 20

// Batch collects garbage between the jobs of a long run. Left alone, the collector works beside a job at a quarter
// of its speed, and every pointer that the job writes meanwhile costs extra. It is safe for concurrent use.
type Batch struct {
	limited bool
	mu      sync.Mutex
	ballast []byte
	samples []metrics.Sample
}

// NewBatch returns a batch, whose room lasts for as long as it is in use. Under a memory limit it does nothing.
func NewBatch() *Batch {
	return &Batch{limited: isLimited(), samples: []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/goal:bytes"}}}
}

// JobDone collects garbage if the collector would soon start by itself.
func (b *Batch) JobDone() {
	if b.limited || !b.mu.TryLock() {
		return
	}
	defer b.mu.Unlock()
	metrics.Read(b.samples)
	used, live, goal := b.samples[0].Value.Uint64(), b.samples[1].Value.Uint64(), b.samples[2].Value.Uint64()
	// The collector starts no sooner than 70% of the way from the live heap to its goal.
	if goal <= live || used < live+(goal-live)/3*2 {
		return
	}
	if b.ballast == nil {
		b.ballast = make([]byte, batchRoom) // only now, so that a short run never pays for it
	}
	runtime.GC()
}
