package workspace

import "sync"

// maxParsedAhead is how many bytes of scripts may keep their trees while they wait for their analysis.
// The trees take some 40 times as much memory.
const maxParsedAhead = 4 << 20

// parsedAhead counts the scripts that were parsed for their DDL before their own analysis. One table's
// name, such as tmp, may bring in every script of a project at once. It is safe for concurrent use.
type parsedAhead struct {
	mu sync.Mutex
	// sizes is by absolute path, and holds 0 for a script whose analysis has ended.
	sizes map[string]int
	total int
}

// admit reports whether there is room for a script's trees, and takes that room.
func (p *parsedAhead) admit(path string, size int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, counted := p.sizes[path]; counted {
		return true
	}
	if p.total+size > maxParsedAhead {
		return false
	}
	p.resize(path, size)
	return true
}

// release gives back the room of a script whose analysis has ended.
func (p *parsedAhead) release(path string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.resize(path, 0)
}

func (p *parsedAhead) resize(path string, size int) {
	if p.sizes == nil {
		p.sizes = map[string]int{}
	}
	p.total += size - p.sizes[path]
	p.sizes[path] = size
}
