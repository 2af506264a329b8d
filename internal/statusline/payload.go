package statusline

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/cclake/cclake/etl/userinput"
)

// payload is what Claude Code hands to a status line. Every field is optional.
type payload struct {
	SessionID      string `json:"session_id"`
	TranscriptPath string `json:"transcript_path"`
	Workspace      struct {
		ProjectDir string `json:"project_dir"`
	} `json:"workspace"`
	Model struct {
		ID          string `json:"id"`
		DisplayName string `json:"display_name"`
	} `json:"model"`
	IsFast bool `json:"fast_mode"`
	Cost   struct {
		TotalUSD   number  `json:"total_cost_usd"`
		DurationMS float64 `json:"total_duration_ms"`
	} `json:"cost"`
	Context struct {
		Tokens      int64  `json:"total_input_tokens"`
		UsedPercent number `json:"used_percentage"`
		LastUsage   *usage `json:"current_usage"`
	} `json:"context_window"`
	// Cache is nil until this run of the client has had a response.
	Cache  *cache `json:"prompt_cache"`
	Limits struct {
		FiveHours limit `json:"five_hour"`
		SevenDays limit `json:"seven_day"`
	} `json:"rate_limits"`
}

// A number tells a zero from a field that is missing, null or no amount.
type number struct {
	value float64
	isSet bool
}

func (n *number) UnmarshalJSON(text []byte) error {
	if value, err := strconv.ParseFloat(string(text), 64); err == nil && value >= 0 {
		*n = number{value, true}
	}
	return nil
}

type usage struct {
	Input      int64 `json:"input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
}

type cache struct {
	IsWarm       bool    `json:"warm"`
	IsInUse      *bool   `json:"caching_observed"`
	TTL          string  `json:"ttl"`
	ExpiresAt    float64 `json:"expires_at"`
	Responses    int     `json:"requests"`
	TokensIfCold *int64  `json:"recache_tokens_if_cold"`
}

type limit struct {
	UsedPercent number  `json:"used_percentage"`
	ResetsAt    float64 `json:"resets_at"`
}

// parse keeps what it can: a field of another type than expected spoils no other.
func parse(input []byte) (p payload) {
	_ = json.Unmarshal([]byte(userinput.Text(input)), &p)
	return p
}

// model is the id without the client's mark for a long context window.
func (p payload) model() string { return strings.TrimSuffix(p.Model.ID, "[1m]") }

// contextTokens prefers the last usage, since older clients sum the other figure over the session.
func (p payload) contextTokens() int64 {
	if u := p.Context.LastUsage; u != nil {
		return u.Input + u.CacheWrite + u.CacheRead
	}
	return p.Context.Tokens
}
