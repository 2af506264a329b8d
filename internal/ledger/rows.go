package ledger

import "github.com/zeebo/xxh3"

// Rows are those of the ledger's tables, which schema/tables.sql describes. Their
// fields are in the order of the columns.
type Rows struct {
	Entries []Entry
	Layers  []Layer
	Cuts    []Cut
	Causes  []KeyedCause

	causeKeys map[Cause]int64
}

// Entry is a row of _entries.
type Entry struct {
	SessionKey, ThreadKey int64
	ItemKey               int64
	Line
	CauseKey     int64
	Layer        int32
	Tokens       int64
	IsMoved      bool
	WrittenBy    int32
	OutputTokens int64
}

// Layer is a row of _layers.
type Layer struct {
	SessionKey, ThreadKey                         int64
	Layer, LayersAbove, FirstRequest, LastRequest int32
}

// Cut is a row of _cuts.
type Cut struct {
	SessionKey, ThreadKey, RequestKey        int64
	ReadLayer, CachedLayer, TopLayer         int32
	ReadTokens, ResentTokens, UnloggedTokens int64
}

// KeyedCause is a row of _causes.
type KeyedCause struct {
	Key int64
	Cause
}

// Reset drops the rows, and keeps their memory. A cause is not added twice.
func (r *Rows) Reset() {
	r.Entries, r.Layers, r.Cuts, r.Causes = r.Entries[:0], r.Layers[:0], r.Cuts[:0], r.Causes[:0]
}

// causeKey is that of an item's listing, whose members are stored already, or else of its cause.
func (r *Rows) causeKey(it *item) int64 {
	if it.listKey != 0 {
		return it.listKey
	}
	key, isKnown := r.causeKeys[it.Cause]
	if !isKnown {
		if r.causeKeys == nil {
			r.causeKeys = map[Cause]int64{}
		}
		key = int64(xxh3.HashString(it.Source + "\x00" + it.Name + "\x00" + it.Label))
		r.causeKeys[it.Cause] = key
		r.Causes = append(r.Causes, KeyedCause{key, it.Cause})
	}
	return key
}
