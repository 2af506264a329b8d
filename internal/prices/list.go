// Package prices holds the list prices, and reads the user's own.
package prices

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/cclake/cclake/etl/userinput"
	"github.com/cclake/cclake/schema"
)

// Rows are rows of the table prices as text, in the order of its columns.
type Rows = [][]string

// Builtin returns the list prices that this release comes with.
func Builtin() Rows {
	rows, err := csv.NewReader(strings.NewReader(schema.File("prices.csv"))).ReadAll()
	if err != nil {
		panic(err) // the file is embedded, and tested
	}
	for i := range rows {
		rows[i] = append(rows[i], "built-in")
	}
	return rows[1:]
}

// File is a user's price list, which is parsed only when its rows are needed.
// The zero value is no file.
type File struct {
	Path, Text string
	rows       func() (Rows, error)
}

// Open reads the text of a price list, which need not exist.
func Open(path string) (File, error) {
	text, err := userinput.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, nil
	}
	return File{path, text, sync.OnceValues(func() (Rows, error) { return parse(context.Background(), path, text) })}, err
}

// Rows returns the built-in prices and then the file's.
func (f File) Rows() (Rows, error) {
	if f.rows == nil {
		return Builtin(), nil
	}
	own, err := f.rows()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return append(Builtin(), own...), nil
}
