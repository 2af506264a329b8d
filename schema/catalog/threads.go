package catalog

import (
	"context"
	"time"
)

// Thread is what search and show need to know of a conversation or a subagent run.
type Thread struct {
	SessionID, AgentID     string
	AgentType, Description string
	// ParentCallID is the tool call that started it.
	ParentCallID     string
	Project, Title   string
	SessionStartedAt time.Time
	// IsSelected says that it passes every filter but the time.
	IsSelected bool
}

const threadsQuery = `
select
    t.session_id, agent_id, agent_type, description, parent_call_id, t.project, title, session_started_at,
    thread_key in (select thread_key from matching_threads())
        and (getvariable('model') is null or thread_key in (select thread_key from _requests where is_selected_model(model)))
from _threads as t
left join _sessions using (session_key)
where starts_with(lower(t.session_id), lower(?))
order by t.started_at, agent_id`

// Threads lists the threads of the sessions whose id has a prefix, oldest first.
func (db *DB) Threads(ctx context.Context, prefix string) (threads []Thread, err error) {
	rows, err := db.Query(ctx, threadsQuery, prefix)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var t Thread
		if err := rows.Scan(&t.SessionID, &t.AgentID, &t.AgentType, &t.Description, &t.ParentCallID,
			&t.Project, &t.Title, &t.SessionStartedAt, &t.IsSelected); err != nil {
			return nil, err
		}
		threads = append(threads, t)
	}
	return threads, rows.Err()
}
