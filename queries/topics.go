package queries

import (
	"cmp"
	"maps"
	"slices"
)

// Topic is a group of queries.
type Topic struct {
	Title   string
	Queries []*Query
}

// topics are the built-in topics, in the order of listing.
var topics = []struct{ name, title string }{
	{"everyday", "What did it cost?"},
	{"advice", "What should I change?"},
	{"changes", "What has changed?"},
	{"context", "Where did the money go?"},
	{"sessions", "What happened in a session?"},
	{"subagents", "What do my subagents cost?"},
	{"delegation", "Do delegating and caching pay?"},
	{"checks", "Can I trust the figures?"},
	{"teams", "What did the team spend?"},
	{"", "Your own"},
}

// common are the questions that are asked most. They come first in their topics.
var common = []string{
	"daily", "weekly", "monthly", "sessions", "blocks", "cost", "projects", "models", "branches",
	"savings", "changes", "profile", "overhead", "context",
}

// IsCommon reports whether q is one of the questions that are asked most.
func (q *Query) IsCommon() bool { return q.rank() < len(common) }

func (q *Query) rank() int {
	if i := slices.Index(common, q.Name); i >= 0 {
		return i
	}
	return len(common)
}

// Topics lists the queries by topic: the built-in topics, then any others.
func (l Library) Topics() (listed []Topic) {
	all := l.All()
	slices.SortStableFunc(all, func(a, b *Query) int { return cmp.Compare(a.rank(), b.rank()) })
	byTopic := map[string][]*Query{}
	for _, query := range all {
		byTopic[query.Topic] = append(byTopic[query.Topic], query)
	}
	for _, topic := range topics {
		if queries, ok := byTopic[topic.name]; ok {
			listed = append(listed, Topic{topic.title, queries})
			delete(byTopic, topic.name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byTopic)) {
		listed = append(listed, Topic{name, byTopic[name]})
	}
	return listed
}

// IsAboutSubagents reports whether q's rows are incomplete where a subagent's transcript is missing.
func (q *Query) IsAboutSubagents() bool {
	return q.Topic == "subagents" || slices.Contains([]string{"delegations", "delegation-overhead", "threads", "compare", "stages"}, q.Name)
}
