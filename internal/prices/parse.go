package prices

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cclake/cclake/internal/duck"
	"github.com/cclake/cclake/schema"
)

var (
	// Such as colour codes, zero-width spaces and the end-of-file mark of DOS.
	invisible = regexp.MustCompile(`\x1b\[[0-9;]*m|[\x1a\p{Cf}]`)
	// DuckDB would pass over an empty line, and a message must name the right one.
	emptyLine = regexp.MustCompile(`(?m)^$`)
)

// parse reads the text of a price file as a spreadsheet saves it; the SQL is in
// schema/price_file. Each row names path as its source.
func parse(ctx context.Context, path, text string) (rows Rows, err error) {
	if strings.HasPrefix(text, "PK\x03\x04") {
		return nil, errors.New("this is a workbook: save it as CSV")
	}
	text = emptyLine.ReplaceAllString(invisible.ReplaceAllString(norm.NFKC.String(text), ""), " ")
	file, err := os.CreateTemp("", "cclake-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}

	db, err := duck.Open("")
	if err != nil {
		return nil, err
	}
	defer db.CloseInBackground()
	script := duck.SetVariable("file", duck.EscapeGlob(file.Name())) + schema.File("price_file/*.sql")
	problems, err := db.All[struct {
		Line    int
		Problem string
	}](ctx, script+"from problems limit 1")
	if err != nil {
		return nil, err
	}
	if len(problems) > 0 {
		return nil, fmt.Errorf("line %d: %s", problems[0].Line, problems[0].Problem)
	}
	parsed, err := db.All[struct{ Cells []string }](ctx, "from own_prices")
	for _, row := range parsed {
		rows = append(rows, append(row.Cells, path))
	}
	return rows, err
}
