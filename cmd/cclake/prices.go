package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/cmd/cclake/internal/config"
	"github.com/cclake/cclake/schema"
)

func init() {
	register(groupExplore, func(a *app) *cobra.Command {
		return newSavedQueryCommand(a, a.library()["prices"], "cclake prices")
	})
}

// loadPrices returns the built-in prices and then the user's own.
func (a *app) loadPrices() (schema.Prices, error) {
	prices := schema.BuiltinPrices()
	settings, err := a.settings()
	if err != nil {
		return prices, err
	}
	own, err := config.ReadPrices(settings.PricesFile())
	for _, p := range own {
		prices = append(prices, []string{
			p.Model, p.Speed, fmt.Sprint(p.PromptTokensOver), dayOrEmpty(p.ValidFrom), dayOrEmpty(p.ValidUntil),
			fmt.Sprint(p.Input), fmt.Sprint(p.CacheWrite5m), fmt.Sprint(p.CacheWrite1h), fmt.Sprint(p.CacheRead), fmt.Sprint(p.Output),
			cmp.Or(p.Status, "own"), settings.PricesFile(),
		})
	}
	return prices, err
}

func dayOrEmpty(day time.Time) string {
	if day.IsZero() {
		return ""
	}
	return day.Format(time.DateOnly)
}
