package main

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// progress is one line on a terminal, redrawn in place. Elsewhere it is silent.
type progress struct {
	terminal io.Writer // nil if there is none
	mutex    sync.Mutex
	drawnAt  time.Time
}

const eraseLine = "\r\x1b[K"

func (a *app) newProgress(isWanted bool) *progress {
	if !isWanted || !isTerminal(a.stderr) {
		return &progress{}
	}
	return &progress{terminal: a.stderr}
}

func (p *progress) show(done, total int64) {
	if p.terminal == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch {
	case done >= total:
		_, _ = fmt.Fprint(p.terminal, eraseLine, "Building the catalog")
	case time.Since(p.drawnAt) > 100*time.Millisecond:
		_, _ = fmt.Fprintf(p.terminal, "%sArchiving %s of %s (%d%%)", eraseLine, byteSize(done), byteSize(total), 100*done/total)
	default:
		return
	}
	p.drawnAt = time.Now()
}

func (p *progress) clear() {
	if !p.drawnAt.IsZero() {
		_, _ = fmt.Fprint(p.terminal, eraseLine)
	}
}
