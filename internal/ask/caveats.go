package ask

import (
	"context"
	"time"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/schema"
)

// Caveats are what a reader of some rows should know. Each front end words them for itself.
type Caveats struct {
	// Costs are those of all that the filters select. They are zero for rows without a cost.
	Costs CostCaveats
	// Delegations is set for rows about subagents.
	Delegations DelegationCount
	// Narrowed is set if the rows cover less than that.
	Narrowed *Coverage
	// Period is set for a query that has a default one.
	Period *Period
	// Misses are looked for only when there are no rows.
	Misses []Miss
	// Archive is nil for a team query, which reads none.
	Archive *ArchiveState
}

// IsFloor reports whether a total of the rows' costs is known to leave some requests out.
func (c Caveats) IsFloor() bool { return c.Narrowed == nil && c.Costs.UnpricedRequests > 0 }

// CostCaveats are the reasons to doubt a cost. Its fields are the columns of cost_caveats().
type CostCaveats struct {
	UnpricedRequests int64
	UnpricedModels   []string
	// UnloggedUSD is what output without a final count probably adds, and UnloggedShare its ratio to the cost.
	UnloggedUSD, UnloggedShare float64
	// LearnedModels have a price that is derived from the client's totals.
	LearnedModels []string
	// UnmatchedPrices are the ids in the user's prices that match no model.
	UnmatchedPrices []string
}

// DelegationCount is how often work was delegated, and how often the archive lacks the subagent's transcript.
type DelegationCount struct {
	Calls      int64 `json:"calls"`
	Unrecorded int64 `json:"unrecorded"`
}

// Coverage is what the rows of a query say of their own extent.
type Coverage struct {
	HasUnpriced bool
	// FirstDay and LastDay are nil unless the rows give a period.
	FirstDay, LastDay any
}

func (c *Coverage) watcher(columns []table.Column) func(row []any) {
	return func(row []any) {
		value := func(name string) any {
			if i := table.Index(columns, name); i >= 0 {
				return row[i]
			}
			return nil
		}
		unpriced, _ := table.Float(value("unpriced_requests"))
		c.HasUnpriced = c.HasUnpriced || unpriced > 0
		c.FirstDay, c.LastDay = value("first_day"), value("last_day")
	}
}

// ArchiveState is why the catalog may lack what a user expects in it.
type ArchiveState struct {
	Dir    string
	Exists bool
	// SnapshotAt is when the sources were last read, or zero if that is not known.
	SnapshotAt time.Time
	// SkippedSegments are damaged or of a newer format.
	SkippedSegments    int
	IsOfAnotherRelease bool
}

// Archive returns the state of the archive, without opening the catalog.
func (r *Reader) Archive() ArchiveState {
	stamp := r.Lake.Stamp()
	return ArchiveState{
		Dir: r.Lake.Archive.Dir, Exists: r.Lake.Archive.Exists(),
		SnapshotAt: stamp.SnapshotAt, SkippedSegments: stamp.SkippedSegments, IsOfAnotherRelease: stamp.IsOfAnotherRelease(),
	}
}

// Caveats returns those of all that the request's filters select.
func (r *Reader) Caveats(ctx context.Context, request Request) (Caveats, error) {
	call, err := request.Bind(r.Library)
	if err != nil {
		return Caveats{}, err
	}
	costs, err := r.costCaveats(ctx, call)
	return Caveats{Costs: costs, Archive: new(r.Archive())}, err
}

func (r *Reader) costCaveats(ctx context.Context, call Call) (caveats CostCaveats, err error) {
	sql := "from cost_caveats()"
	if call.Query.ReadsExports() {
		sql = schema.File("team/caveats.sql")
	}
	err = r.connect(ctx, call, r.HidesText, func(db *duck.DB) error {
		rows, err := db.All[CostCaveats](ctx, sql)
		if err == nil {
			caveats = rows[0]
		}
		return err
	})
	return caveats, err
}

// delegations counts them for a query about subagents, and for no other.
func (r *Reader) delegations(ctx context.Context, call Call) (count DelegationCount, err error) {
	if !call.Query.IsAboutSubagents() {
		return count, nil
	}
	err = r.connect(ctx, call, r.HidesText, func(db *duck.DB) error {
		return db.QueryRow(ctx, schema.File("reading/delegations.sql")).Scan(&count.Calls, &count.Unrecorded)
	})
	return count, err
}
