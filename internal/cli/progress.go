package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/cclake/cclake/internal/render"
)

// progress is one line on a terminal, redrawn in place. Elsewhere it is silent.
type progress struct {
	terminal io.Writer // nil if there is none
	mutex    sync.Mutex
	drawnAt  time.Time
}

const eraseLine = "\r\x1b[K"

func (a *App) newProgress(isWanted bool) *progress {
	if !isWanted || !IsTerminal(a.Stderr) {
		return &progress{}
	}
	return &progress{terminal: a.Stderr}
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
		_, _ = fmt.Fprintf(p.terminal, "%sArchiving %s of %s (%d%%)", eraseLine, render.Bytes(done), render.Bytes(total), 100*done/total)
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
