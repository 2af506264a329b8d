package web

import (
	"fmt"
	"mime"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
)

// pageLimits bound the rows that a page holds in memory.
var pageLimits = ask.Limits{Time: 20 * time.Second, Rows: 100_000, Bytes: 32 << 20}

// An answer is the rows of a query, as yet without text from raw/.
type answer struct {
	*table.Table
	caveats ask.Caveats
	// isCut says that pageLimits ended the rows early.
	isCut bool
}

func (v *visit) ask(request ask.Request) (*answer, error) {
	a := &answer{}
	request.DefersText = true
	var err error
	a.caveats, err = v.Reader.Stream(v.ctx, request, func(rows table.Rows, _ ask.Caveats) (err error) {
		a.Table, a.isCut, err = table.Head(rows, pageLimits.Rows, pageLimits.Bytes)
		return err
	})
	return a, err
}

// caveats are those of all that the filters select.
func (v *visit) caveats() (ask.Caveats, error) {
	return v.remember(v.request, func() (ask.Caveats, error) { return v.Reader.Caveats(v.ctx, v.request) })
}

var mediaTypes = map[render.Format]string{render.CSV: "text/csv; charset=utf-8", render.JSON: "application/json"}

// download sends rows as a file, in the format that the address asks for.
func (v *visit) download(name string, rows table.Rows) error {
	format := render.Format(v.param(formatParam))
	if mediaTypes[format] == "" {
		return badAddress{fmt.Errorf("the format is csv or json, not %q", format)}
	}
	_, err := render.Write(&file{v, name + "." + string(format), mediaTypes[format]}, rows, render.Options{Format: format})
	return err
}

// A file sends its headers with its first bytes, so that an early error can still be a page.
type file struct {
	v               *visit
	name, mediaType string
}

func (f *file) Write(data []byte) (int, error) {
	if !f.v.hasBegun {
		f.v.hasBegun = true
		f.v.w.Header().Set("Content-Type", f.mediaType)
		f.v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": f.name}))
	}
	return f.v.w.Write(data)
}

func downloads(page address) []link {
	whole := page.Without(pageParam)
	return []link{{Text: "CSV", Address: whole.With(formatParam, "csv")}, {Text: "JSON", Address: whole.With(formatParam, "json")}}
}
