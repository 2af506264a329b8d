// Package notebooks runs studies written in Markdown, whose fenced blocks hold
// SQL, calls of saved queries and charts, and renders them as HTML or Markdown.
// The built-in studies are the .md files beside this one.
package notebooks

import (
	"bytes"
	"embed"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/cclake/cclake/etl/userinput"
)

//go:embed *.md
var builtin embed.FS

// Names lists the built-in notebooks in the order of the report.
var Names = []string{"overview", "money", "subagents", "delegation", "context", "sessions", "overhead"}

// Notebook is a parsed study.
type Notebook struct {
	// File names the notebook in errors.
	File string
	// IsBuiltin marks one of Names, unchanged.
	IsBuiltin bool
	cells     []cell
	// links are the definitions that reference-style links look up.
	links []parser.LinkDefinition
}

// A cell is a top-level element of the Markdown.
type cell struct {
	line   int
	source string
	// headingLevel is zero unless the cell is a heading.
	headingLevel int
	// isLiteral marks code that is shown, not run.
	isLiteral bool
	block     *block
}

// Error is a fault at a line of a notebook.
type Error struct {
	File string
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Builtin returns the source of one of Names, and nil for any other name.
func Builtin(name string) []byte {
	source, _ := builtin.ReadFile(name + ".md")
	return source
}

// Title returns the first heading of one of Names.
func Title(name string) string {
	heading, _, _ := strings.Cut(string(Builtin(name)), "\n")
	return strings.Trim(heading, "# \r")
}

// Parse reads a notebook. It finds faults of form; those of SQL wait for Run.
func Parse(file string, source []byte) (*Notebook, error) {
	isBuiltin := len(source) > 0 && bytes.Equal(source, Builtin(strings.TrimSuffix(file, ".md")))
	source = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(userinput.Text(source)))

	context := parser.NewContext()
	document := newParser().Parse(source, parser.WithContext(context))
	notebook := &Notebook{File: file, IsBuiltin: isBuiltin, links: context.LinkDefinitions()}

	lineStart := func(node ast.Node) int {
		if node == nil {
			return len(source)
		}
		return bytes.LastIndexByte(source[:node.Pos()], '\n') + 1
	}
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		start, end := lineStart(node), lineStart(node.NextSibling())
		if start >= end {
			continue // it shares its line with the next
		}
		c := cell{line: 1 + bytes.Count(source[:start], []byte("\n")), source: strings.TrimRight(string(source[start:end]), "\n")}
		switch node := node.(type) {
		case *ast.Heading:
			c.headingLevel = node.Level
		case *ast.CodeBlock:
			c.isLiteral = true
			var err error
			if c.block, err = parseBlock(node, source); err != nil {
				return nil, &Error{file, c.line, err}
			}
		}
		notebook.cells = append(notebook.cells, c)
	}
	return notebook, nil
}

func (n *Notebook) name() string {
	return strings.TrimSuffix(filepath.Base(n.File), filepath.Ext(n.File))
}

// newParser leaves out automatic links, so that text from a transcript cannot become one.
func newParser() parser.Parser {
	return parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()))
}
