package cli

import (
	"slices"

	"github.com/cclake/cclake/internal/config"
	"github.com/cclake/cclake/internal/lake"
	"github.com/cclake/cclake/internal/report"
	"github.com/cclake/cclake/internal/statusline/store"
)

// Lake is AnyLake for a change. A mistake in prices.csv must not keep a snapshot from archiving.
func (a *App) Lake() (*lake.Lake, error) {
	l, err := a.AnyLake()
	if err == nil && l.PricesProblem != nil && !a.HasSkipped {
		a.Notice("cclake: skipped: %v", l.PricesProblem)
		a.HasSkipped = true
	}
	return l, err
}

func (a *App) findLake() (*lake.Lake, error) {
	settings, err := a.Settings()
	if err != nil {
		return nil, err
	}
	l := lake.At(settings.Archive)
	l.UsePrices(settings.PricesFile())
	l.StatusLines = store.States(config.StatusLineDir())
	l.Waiting = func() { a.Notice("Waiting for another cclake to finish with the archive.") }
	return l, nil
}

// LakeFor returns the archive, and a request with the settings in it.
func (a *App) LakeFor(request lake.Request) (*lake.Lake, lake.Request, error) {
	l, err := a.Lake()
	if err == nil {
		request.Settings, err = a.Settings()
	}
	return l, request, err
}

// Report shows a result, and gives its exit status.
func (a *App) Report(words report.Report) error { return a.reportWith(a.Say, words) }

func (a *App) reportWith(say func(format string, args ...any), words report.Report) error {
	for _, line := range words.Lines {
		say("%s", line)
	}
	for _, sentence := range slices.Concat(words.Warnings, words.Notices) {
		a.Notice("%s", sentence)
	}
	return a.Skipped(words.Skipped)
}

// Skipped names what a command had to pass over, and gives its exit status.
func (a *App) Skipped(lists ...[]error) error {
	problems := slices.Concat(lists...)
	for _, problem := range problems {
		a.Notice("cclake: skipped: %v", problem)
	}
	if len(problems) > 0 {
		return errSkipped
	}
	return nil
}
