package render

import (
	"encoding/csv"
	"io"
	"strings"
	"unicode"
)

func writeCSV(out io.Writer, r *result) error {
	writer := csv.NewWriter(out)
	defer writer.Flush()
	record := make([]string, len(r.columns))
	for i, column := range r.columns {
		record[i] = inertCSV(column.Name)
	}
	if err := writer.Write(record); err != nil {
		return err
	}
	for row := range r.all {
		for i, value := range row {
			if record[i] = exact(value); !r.columns[i].Kind.IsNumeric() {
				record[i] = inertCSV(record[i])
			}
		}
		if err := writer.Write(record); err != nil {
			return err
		}
	}
	return nil
}

// inertCSV puts an apostrophe before text that a spreadsheet would run as a formula.
func inertCSV(text string) string {
	text = Text(text)
	if strings.IndexAny(strings.TrimLeftFunc(text, unicode.IsSpace), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
