package config

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/cclake/cclake/etl/userinput"
)

const windowsPathHint = `put a path with backslashes in single quotes, as in 'C:\Users\me'`

// file is config.toml.
type file struct {
	Archive    string  `toml:"archive"`
	Sources    list    `toml:"sources"`
	Excludes   list    `toml:"excludes"`
	TimeZone   string  `toml:"time_zone"`
	Machine    string  `toml:"machine"`
	StatusLine list    `toml:"statusline"`
	PlanUSD    dollars `toml:"plan_usd"`
}

// dollars is a price, which may be written as a number or as "$200".
type dollars float64

func (d *dollars) UnmarshalTOML(value any) error {
	amount, err := userinput.Number(strings.TrimPrefix(fmt.Sprint(value), "$"))
	if err != nil || amount < 0 {
		return fmt.Errorf("want a price in dollars, such as 200, not %v", value)
	}
	*d = dollars(amount)
	return nil
}

// list is an array of strings, which may be written as its only item.
type list []string

func (l *list) UnmarshalTOML(value any) error {
	items, ok := value.([]any)
	if !ok {
		items = []any{value}
	}
	for _, item := range items {
		text, ok := item.(string)
		if !ok || text == "" {
			return fmt.Errorf(`want a list of names in quotes, as in ["a", "b"], not %#v`, item)
		}
		*l = append(*l, text)
	}
	return nil
}

// readFile reads dir/config.toml, if there is one. Its paths are relative to dir.
func readFile(dir string) (file, error) {
	var f file
	path := within(dir, "config.toml")
	text, err := userinput.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	if err != nil {
		return f, err
	}
	if err := f.decode(text); err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	if f.Archive != "" {
		f.Archive = absolute(f.Archive, dir)
	}
	f.Sources, f.Excludes = allAbsolute(f.Sources, dir), ResolveExcludes(f.Excludes, dir)
	return f, nil
}

func (f *file) decode(text string) error {
	meta, err := toml.Decode(text, f)
	if err != nil {
		message := strings.TrimPrefix(err.Error(), "toml: ")
		if strings.Contains(message, `'\`) {
			message += ": " + windowsPathHint
		}
		return errors.New(message)
	}
	// A misspelt `excludes` must not pass: it would archive what the user ruled out.
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return fmt.Errorf("unknown setting %q: the settings are archive, sources, excludes, time_zone, machine, plan_usd and statusline", unknown[0])
	}
	// "D:\backup" is valid TOML, with a backspace in it.
	for _, path := range slices.Concat([]string{f.Archive}, f.Sources, f.Excludes) {
		if strings.ContainsFunc(path, unicode.IsControl) {
			return fmt.Errorf("%s has a control character: %s", userinput.Quote(path), windowsPathHint)
		}
		// A garbled exclude would keep nothing out.
		if strings.ContainsRune(path, unicode.ReplacementChar) {
			return fmt.Errorf("%s is garbled: save the file as UTF-8", userinput.Quote(path))
		}
	}
	return nil
}
