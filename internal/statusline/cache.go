package statusline

import (
	"fmt"
	"slices"
	"time"

	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/statusline/store"
)

// rate finds the summary's row for the next request. It is zero for a model without a price.
func (f facts) rate(tokens int64) store.Rate {
	i := slices.IndexFunc(f.summary.Rates, func(r store.Rate) bool {
		return r.Model == f.payload.model() && r.IsFast == f.payload.IsFast &&
			r.ContextOver < tokens && tokens <= r.ContextUpTo && (r.Until == 0 || f.Now.Unix() < r.Until)
	})
	if i < 0 {
		return store.Rate{}
	}
	return f.summary.Rates[i]
}

// warmUSD is the cost of reading the context from the cache, or 0 if that is not known.
func (f facts) warmUSD() float64 {
	tokens := f.payload.contextTokens()
	return float64(tokens) * f.rate(tokens).CacheRead
}

// coldUSD is the cost of sending the context anew, or 0 if that is not known.
func (f facts) coldUSD() float64 {
	tokens, c := f.payload.contextTokens(), f.payload.Cache
	if c != nil && c.TokensIfCold != nil {
		tokens = *c.TokensIfCold
	}
	switch rate := f.rate(tokens); {
	case c.isOff():
		return float64(tokens) * rate.Input
	case c != nil && c.TTL == "1h":
		return float64(tokens) * rate.CacheWrite1h
	default:
		return float64(tokens) * rate.CacheWrite5m
	}
}

func (c *cache) isOff() bool { return c != nil && c.IsInUse != nil && !*c.IsInUse }

// isWarm doubts the client, which still says so after /model, though each model has its own cache.
func (f facts) isWarm() bool {
	c := f.payload.Cache
	hasExpired := c.ExpiresAt > 0 && int64(c.ExpiresAt) <= f.Now.Unix()
	return c.IsWarm && !hasExpired && f.cachedModel == f.payload.model()
}

func (f facts) next() (full, brief string) {
	warm, cold := f.warmUSD(), f.coldUSD()
	switch {
	case warm <= 0 || cold <= 0:
		return "", ""
	case f.payload.Cache == nil: // the client does not know either
		return "next " + fineDollars(warm) + "-" + fineDollars(cold), ""
	case f.isWarm():
		return "next " + fineDollars(warm), ""
	}
	return "next " + fineDollars(cold), ""
}

func (f facts) cache() (full, brief string) {
	switch c := f.payload.Cache; {
	case c == nil:
		return "", ""
	case c.isOff():
		return "no cache", ""
	case !f.isWarm():
		return "cache cold", "cold"
	case c.ExpiresAt <= 0:
		return "cache warm", "warm"
	}
	until := f.clock(time.Unix(int64(f.payload.Cache.ExpiresAt), 0))
	if cold := f.coldUSD(); cold > 0 {
		return "warm until " + until + ", then " + fineDollars(cold), fineDollars(cold) + " after " + until
	}
	return "warm until " + until, ""
}

// fineDollars shows tenths of a cent, which is what a short context costs to re-read.
func fineDollars(usd float64) string {
	if usd >= 0.0095 {
		return render.Dollars(usd)
	}
	return fmt.Sprintf("$%.3f", max(usd, 0.001))
}
