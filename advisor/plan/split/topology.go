package split

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"hadvise/advisor/estimate"
)

const defaultRack = "/default-rack"

// places lists, for each host or each rack, the items that lie there. Places are numbered as first met.
type places struct {
	names []string
	items [][]int32
	ids   map[string]int32
}

func (p *places) id(name string) int32 {
	id, ok := p.ids[name]
	if !ok {
		if p.ids == nil {
			p.ids = map[string]int32{}
		}
		id = int32(len(p.names))
		p.ids[name], p.names, p.items = id, append(p.names, name), append(p.items, nil)
	}
	return id
}

func (p *places) add(id, item int32) {
	if list := p.items[id]; len(list) == 0 || list[len(list)-1] != item {
		p.items[id] = append(list, item)
	}
}

func (p *places) sorted(compare func(a, b int32) int) []int32 {
	order := make([]int32, len(p.names))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortStableFunc(order, compare)
	return order
}

// hashOrder is the order in which a java.util.HashMap yields the names. It leaves out the
// reordering of a bucket with more than eight of them.
func (p *places) hashOrder() []int32 {
	size := uint32(16)
	for uint32(len(p.names)) > size/4*3 {
		size *= 2
	}
	buckets := make([]uint32, len(p.names))
	for i, name := range p.names {
		var hash uint32
		for _, c := range name {
			hash = 31*hash + uint32(c)
		}
		buckets[i] = (hash ^ hash>>16) % size
	}
	return p.sorted(func(a, b int32) int { return cmp.Compare(buckets[a], buckets[b]) })
}

func (p *places) nameOrder() []int32 {
	return p.sorted(func(a, b int32) int { return cmp.Compare(p.names[a], p.names[b]) })
}

// topology says where items of known sizes lie.
type topology struct {
	sizes        []int64
	hosts, racks places
	replicas     map[string]replica
	// entries counts the replicas, which measures the work of one pass.
	entries    int
	replicated bool
}

type replica struct{ host, rack int32 }

// order is the sequence in which hosts and racks take their turns.
type order struct{ hosts, racks []int32 }

func (o order) clone() order { return order{slices.Clone(o.hosts), slices.Clone(o.racks)} }

func (o order) set(other order) {
	copy(o.hosts, other.hosts)
	copy(o.racks, other.racks)
}

func (t *topology) add(size int64, replicas []string) {
	item := int32(len(t.sizes))
	t.sizes = append(t.sizes, size)
	t.entries += 1 + len(replicas)
	t.replicated = t.replicated || len(replicas) > 1
	if len(replicas) == 0 {
		t.racks.add(t.racks.id(defaultRack), item)
	}
	for _, text := range replicas {
		r := t.replica(text)
		t.hosts.add(r.host, item)
		t.racks.add(r.rack, item)
	}
}

func (t *topology) replica(text string) replica {
	r, ok := t.replicas[text]
	if !ok {
		if t.replicas == nil {
			t.replicas = map[string]replica{}
		}
		host := hostName(text)
		rack := strings.TrimSuffix(text[:len(text)-len(host)], "/")
		r = replica{t.hosts.id(host), t.racks.id(cmp.Or(rack, defaultRack))}
		t.replicas[text] = r
	}
	return r
}

func hostName(replica string) string { return replica[strings.LastIndexByte(replica, '/')+1:] }

// overOrders returns the least and greatest count over the given order, whose count is known, and a
// fixed sample of others. A layout too large for a full sample gets a margin in its place.
func (t *topology) overOrders(given order, known int64, count func(order) int64) estimate.Estimate {
	const budget, most, enough = 1 << 19, 720, 32
	orders := 1
	for n := 2; n <= len(given.hosts) && orders < most; n++ {
		orders *= n
	}
	// Drawing five times as many orders as there are is almost sure to meet each.
	wanted := min(5*orders*max(len(given.racks), 1), most)
	trials := min(wanted, max(budget/max(t.entries, 1), 1))

	random := rand.New(rand.NewPCG(1, 2))
	swap := func(ids []int32) func(i, j int) { return func(i, j int) { ids[i], ids[j] = ids[j], ids[i] } }
	other, low, high := given.clone(), given.clone(), given.clone()
	least, greatest := known, known
	for trial := range trials {
		// The last third of the trials look for rare counts near the extremes found so far.
		if trial <= trials*2/3 {
			random.Shuffle(len(other.hosts), swap(other.hosts))
		} else {
			other.set([...]order{low, high}[trial%2])
			swap(other.hosts)(random.IntN(len(other.hosts)), random.IntN(len(other.hosts)))
		}
		random.Shuffle(len(other.racks), swap(other.racks))
		n := count(other)
		if n <= least {
			least = n
			low.set(other)
		}
		if n >= greatest {
			greatest = n
			high.set(other)
		}
	}
	if trials < min(wanted, enough) {
		margin := greatest - least + int64(math.Sqrt(float64(known))/4)
		least, greatest = max(least-margin, 1), min(greatest+margin, int64(len(t.sizes)))
	}
	return estimate.Between(least, known, greatest)
}
