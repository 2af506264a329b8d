package demo

import "time"

// uncachedTokens is the tail of a prompt that follows the last cache mark.
const uncachedTokens = 3

// A cacheEntry is the part of a thread's context that the API has cached.
type cacheEntry struct {
	lifetime  time.Duration
	model     model
	tokens    int
	expiresAt time.Time
}

// Threads of one agent type and model share the system prompt and the tools.
type prefixKey struct {
	agent *agent
	model model
}

// send splits the thread's context into cache reads and writes as the API
// would: it reads the longest live entry, writes the rest, and renews both.
func (t *thread) send() usage {
	key := prefixKey{t.agent, t.model}
	read := 0
	if t.now.Before(t.prefixes[key]) {
		read = t.prefixTokens
	}
	if t.cache.model == t.model && t.now.Before(t.cache.expiresAt) {
		read = max(read, t.cache.tokens)
	}

	t.cache.model, t.cache.tokens, t.cache.expiresAt = t.model, t.context-uncachedTokens, t.now.Add(t.cache.lifetime)
	t.prefixes[key] = t.cache.expiresAt

	u := usage{Input: uncachedTokens, CacheRead: read, CacheWrite: t.cache.tokens - read, Tier: "standard", Speed: "standard"}
	if t.cache.lifetime == time.Hour {
		u.Lifetimes.OneHour = u.CacheWrite
	} else {
		u.Lifetimes.FiveMinutes = u.CacheWrite
	}
	return u
}
