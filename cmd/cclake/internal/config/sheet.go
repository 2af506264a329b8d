package config

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A sheet is a CSV file as a spreadsheet saves it: with any separator, and
// perhaps a title, empty rows, comments and columns of the user's own.
type sheet []sheetRow

type sheetRow struct {
	line int
	cell map[string]string // by column name
}

// readSheet takes the first line that names required[0] for the header.
func readSheet(text string, required, optional []string) (sheet, error) {
	if strings.HasPrefix(text, "PK\x03\x04") {
		return nil, errors.New("this is a workbook: save it as CSV")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "").Replace(norm.NFKC.String(text))
	number, offset, hasData := 0, 0, false
	for line := range strings.Lines(text) {
		for _, separator := range ",;\t|" {
			header, _ := newCSVReader(line, separator).Read()
			if len(header) > 2 && slices.Contains(columnNames(header), required[0]) {
				// Blank lines in place of the title keep the line numbers.
				return readRows(newCSVReader(strings.Repeat("\n", number)+text[offset:], separator), required, optional)
			}
		}
		number, offset = number+1, offset+len(line)
		hasData = hasData || strings.TrimSpace(line) != "" && line[0] != '#'
	}
	if hasData {
		return nil, fmt.Errorf("line 1: want the header %s", strings.Join(required, ","))
	}
	return nil, nil
}

func newCSVReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.Comment, reader.FieldsPerRecord = separator, '#', -1
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

var (
	notInNames = regexp.MustCompile(`[^a-z0-9]+`)
	unitInName = regexp.MustCompile(`\(.*\)|\[.*\]`)
)

// columnNames reads "Cache read ($)" as cache_read.
func columnNames(header []string) []string {
	names := make([]string, len(header))
	for i, heading := range header {
		heading = unitInName.ReplaceAllString(strings.ToLower(heading), "")
		names[i] = strings.Trim(notInNames.ReplaceAllString(heading, "_"), "_")
	}
	return names
}

func readRows(reader *csv.Reader, required, optional []string) (rows sheet, err error) {
	header, _ := reader.Read() // readSheet has read it once
	names := columnNames(header)
	known := slices.Concat(required, optional)
	if err := checkHeader(names, required, known); err != nil {
		line, _ := reader.FieldPos(0)
		return nil, fmt.Errorf("line %d: %w", line, err)
	}
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		row := sheetRow{cell: map[string]string{}}
		row.line, _ = reader.FieldPos(0)
		for i, cell := range record {
			if cell = strings.Trim(cell, " \t\n'\u200b\ufeff"); cell == "" {
				continue
			} else if i >= len(names) {
				return nil, fmt.Errorf("line %d has more cells than the header: is there a comma in a number?", row.line)
			} else if !slices.Contains(known, names[i]) && !isNotes.MatchString(names[i]) && isValue.MatchString(cell) {
				return nil, fmt.Errorf("line %d: unknown column %q: the columns are %s and notes", row.line, names[i], strings.Join(known, ", "))
			}
			row.cell[names[i]] = cell
		}
		if len(row.cell) > 0 && !slices.Equal(columnNames(record), names) {
			rows = append(rows, row)
		}
	}
}

// A column of the user's own may hold words. One that holds values may be a
// misspelt valid_from, and passing over it would apply a price to all days.
var (
	isNotes = regexp.MustCompile(`^(|id|notes?|comments?|remarks?)$`)
	isValue = regexp.MustCompile(`(?i)^(\$?[\d .,/:年月日-]+k?|\d+.[a-z]{3,9}.\d+|fast)$`)
)

func checkHeader(names, required, known []string) error {
	for i, name := range names {
		if slices.Contains(known, name) && slices.Contains(names[:i], name) {
			return fmt.Errorf("the column %s is there twice", name)
		}
	}
	for _, name := range required {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the column %s is missing", name)
		}
	}
	return nil
}

func (s sheet) cells(columns []string) (cells []string) {
	for _, row := range s {
		for _, column := range columns {
			cells = append(cells, row.cell[column])
		}
	}
	return cells
}
