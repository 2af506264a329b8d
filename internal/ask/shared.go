package ask

import (
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/cclake/cclake/internal/duck"
)

// A sharedCatalog is the newest catalog, open once for all requests, so that they
// share its definitions and one limit on memory.
type sharedCatalog struct {
	mutex   sync.Mutex
	current *openCatalog
}

// An openCatalog stays open until it is replaced and its last request has ended.
type openCatalog struct {
	db      *duck.DB
	version version
	users   int // its connections, and one for being current
	memory  memory
}

// connect returns a connection of the caller's own, to the file that is at path now.
func (s *sharedCatalog) connect(ctx context.Context, path string, open func(context.Context) (*duck.DB, error)) (*connection, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if now := versionOf(path); s.current == nil || !s.current.version.is(now) {
		db, err := open(ctx)
		if err != nil {
			return nil, err
		}
		s.current.release()
		s.current = &openCatalog{db: db, version: now, users: 1}
	}
	c := s.current
	db, disconnect, err := c.db.Twin()
	if err != nil {
		return nil, err
	}
	c.users++
	return &connection{DB: db, memory: &c.memory, close: func() {
		disconnect()
		s.mutex.Lock()
		defer s.mutex.Unlock()
		c.release()
	}}, nil
}

func (s *sharedCatalog) close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.current.release()
	s.current = nil
}

func (c *openCatalog) release() {
	if c == nil {
		return
	}
	c.users--
	if c.users == 0 {
		c.db.CloseInBackground()
	}
}

// A version tells a file from the one that replaces it. That of a missing file is empty.
type version struct{ os.FileInfo }

func versionOf(path string) version {
	info, _ := os.Stat(path)
	return version{info}
}

func (v version) is(other version) bool {
	if v.FileInfo == nil || other.FileInfo == nil {
		return v.FileInfo == other.FileInfo
	}
	return os.SameFile(v.FileInfo, other.FileInfo) && v.ModTime().Equal(other.ModTime())
}

func (v version) String() string {
	if v.FileInfo == nil {
		return "none"
	}
	return fmt.Sprint(v.ModTime().UnixNano(), "-", v.Size())
}
