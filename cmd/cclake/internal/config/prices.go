package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/etl/typed"
)

// Price is a row of the user's prices.csv, in US dollars per million tokens.
type Price struct {
	Line             int
	Model, Speed     string
	PromptTokensOver int64
	// ValidUntil is exclusive. The zero time leaves that end open.
	ValidFrom, ValidUntil                                time.Time
	Input, CacheWrite5m, CacheWrite1h, CacheRead, Output float64
	Status                                               string
}

var (
	amountColumns   = []string{"input", "cache_write_5m", "cache_write_1h", "cache_read", "output"}
	dayColumns      = []string{"valid_from", "valid_until"}
	requiredColumns = append([]string{"model"}, amountColumns...)
	optionalColumns = append([]string{"speed", "prompt_tokens_over", "status"}, dayColumns...)
)

// ReadPrices reads the user's prices. A missing file has none.
func ReadPrices(path string) ([]Price, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	prices, err := parsePrices(typed.Text(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return prices, nil
}

func parsePrices(text string) ([]Price, error) {
	rows, err := readSheet(text, requiredColumns, optionalColumns)
	if err != nil {
		return nil, err
	}
	spelling := spellingOf(rows.cells(amountColumns), rows.cells(dayColumns))
	var prices []Price
	for _, row := range rows {
		if strings.EqualFold(row.cell["model"], "total") {
			continue // a spreadsheet's totals row
		}
		price, err := parsePrice(row, spelling)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.line, err)
		}
		if i := slices.IndexFunc(prices, price.overlaps); i >= 0 && price.repeats(prices[i]) {
			continue
		} else if i >= 0 {
			return nil, fmt.Errorf("line %d: %s already has a price for some of these days, on line %d: end one with valid_until",
				row.line, price.Model, prices[i].Line)
		}
		prices = append(prices, price)
	}
	return prices, nil
}

func parsePrice(row sheetRow, s spelling) (p Price, err error) {
	p = Price{
		Line:   row.line,
		Model:  row.cell["model"],
		Speed:  cmp.Or(strings.ToLower(row.cell["speed"]), "standard"),
		Status: row.cell["status"],
	}
	fail := func(column string, cause error) {
		if err == nil && cause != nil {
			err = fmt.Errorf("%s %q: %w", column, row.cell[column], cause)
		}
	}
	if p.Model == "" || strings.ContainsAny(p.Model, " \n") {
		fail("model", errors.New("want a model's id, such as claude-opus-5-5"))
	}
	if p.Speed != "standard" && p.Speed != "fast" {
		fail("speed", errors.New("want standard or fast"))
	}
	var cause error
	p.PromptTokensOver, cause = parseCount(row.cell["prompt_tokens_over"])
	fail("prompt_tokens_over", cause)
	for i, day := range []*time.Time{&p.ValidFrom, &p.ValidUntil} {
		*day, cause = s.day(row.cell[dayColumns[i]])
		fail(dayColumns[i], cause)
	}
	if !p.ValidFrom.Before(p.end()) {
		fail("valid_until", errors.New("want a day after valid_from: it is the first day of another price"))
	}
	for i, amount := range []*float64{&p.Input, &p.CacheWrite5m, &p.CacheWrite1h, &p.CacheRead, &p.Output} {
		*amount, cause = s.amount(row.cell[amountColumns[i]])
		fail(amountColumns[i], cause)
	}
	return p, err
}

func (p Price) end() time.Time { return cmp.Or(p.ValidUntil, time.Unix(math.MaxUint32, 0)) }

func (p Price) overlaps(q Price) bool {
	return strings.EqualFold(p.Model, q.Model) && p.Speed == q.Speed && p.PromptTokensOver == q.PromptTokensOver &&
		p.ValidFrom.Before(q.end()) && q.ValidFrom.Before(p.end())
}

func (p Price) repeats(q Price) bool {
	p.Line = q.Line
	return p == q
}
