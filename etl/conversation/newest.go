package conversation

import (
	"slices"
	"sync"
	"time"
)

// newest gathers hits. If enough is set, it keeps every hit from cutAt on, and at least that many.
type newest struct {
	enough int

	mutex sync.Mutex
	hits  []*Hit
	cutAt time.Time
	// kept is how many there were after the last cut.
	kept int
}

func (n *newest) add(hit *Hit) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if hit.At.Before(n.cutAt) {
		return
	}
	n.hits = append(n.hits, hit)
	if n.enough > 0 && len(n.hits) > 2*max(n.enough, n.kept) {
		slices.SortFunc(n.hits, func(a, b *Hit) int { return b.At.Compare(a.At) })
		oldest := n.hits[n.enough-1].At
		if end := slices.IndexFunc(n.hits, func(h *Hit) bool { return h.At.Before(oldest) }); end >= 0 {
			n.hits, n.cutAt = slices.Delete(n.hits, end, len(n.hits)), oldest
		}
		n.kept = len(n.hits)
	}
}
