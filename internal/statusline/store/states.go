package store

import (
	"cmp"
	"encoding/json/v2"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/cclake/cclake/etl/archive"
)

// State is what the status line last saw of a running session.
type State struct {
	SessionID string    `json:"session_id"`
	SeenAt    time.Time `json:"seen_at"`
	// TotalUSD is the client's own total, and DayUSD the part spent on the day of SeenAt.
	TotalUSD float64 `json:"total_usd"`
	DayUSD   float64 `json:"day_usd"`
	// Model is the one that gave the last of so many Responses, and so holds the cache.
	Model     string `json:"model"`
	Responses int    `json:"responses"`
}

// States is the folder of this machine's states. It is no part of an archive, so the
// status line writes to none. Each session has its own file, and so needs no lock.
// The empty name is a folder that keeps nothing.
type States string

// lifetime lets a session stay open over a long weekend.
const lifetime = 7 * 24 * time.Hour

var stateName = regexp.MustCompile(`^[0-9a-f]+\.json$`)

// path uses a hash, since the id comes from outside.
func (dir States) path(sessionID string) string {
	return filepath.Join(string(dir), string(archive.HashOf([]byte(sessionID)))+".json")
}

// Get returns false for a session that has not been seen.
func (dir States) Get(sessionID string) (State, bool) { return read[State](dir.path(sessionID)) }

// Since returns the states that were saved at or after a time.
func (dir States) Since(at time.Time) (states []State) {
	for path, modifiedAt := range dir.files {
		if modifiedAt.Before(at) {
			continue
		}
		if state, ok := read[State](path); ok {
			states = append(states, state)
		}
	}
	return states
}

// Recent returns the states that have not outlived their use.
func (dir States) Recent(now time.Time) []State { return dir.Since(now.Add(-lifetime)) }

// Save writes over a state in one short write, which is all or nothing if the client
// kills this process. Renaming a new file over it would make ext4 wait for the disk.
func (dir States) Save(state State) error {
	content, err := json.Marshal(state)
	if err := cmp.Or(err, os.MkdirAll(string(dir), 0o700)); err != nil {
		return err
	}
	file, err := os.OpenFile(dir.path(state.SessionID), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(content, '\n'))
	return errors.Join(err, file.Close(), os.Chtimes(file.Name(), state.SeenAt, state.SeenAt))
}

// Prune removes the states that have outlived their use.
func (dir States) Prune(now time.Time) {
	for path, modifiedAt := range dir.files {
		if now.Sub(modifiedAt) > lifetime {
			_ = os.Remove(path) // the next new session tries again
		}
	}
}

func (dir States) files(yield func(path string, modifiedAt time.Time) bool) {
	entries, _ := os.ReadDir(string(dir))
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && stateName.MatchString(entry.Name()) && !yield(filepath.Join(string(dir), entry.Name()), info.ModTime()) {
			return
		}
	}
}
