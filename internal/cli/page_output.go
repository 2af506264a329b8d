package cli

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cclake/cclake/notebooks"
)

// PageFlags say where a page goes, and in which format.
type PageFlags struct {
	File, format string
	defaultFile  string
}

func AddPageFlags(cmd *cobra.Command, defaultFile string) *PageFlags {
	output := &PageFlags{defaultFile: defaultFile}
	usage := "write to this `file` in place of standard output"
	if defaultFile != "" {
		usage = "write to this `file`, or to standard output if it is - (default " + defaultFile + ")"
	}
	cmd.Flags().StringVarP(&output.File, "output", "o", "", usage)
	cmd.Flags().StringVar(&output.format, "format", "", "`html|markdown` (default: by the name of the output)")
	CompleteWith(cmd, "format", []string{"html", "markdown"})
	return output
}

// settle fills in what the flags left open. The file is then "" for standard output.
func (p *PageFlags) settle() error {
	extension := strings.ToLower(filepath.Ext(p.File))
	if !slices.Contains([]string{"", ".html", ".htm", ".md", ".markdown"}, extension) && p.format == "" {
		return UsageErrorf("cannot write a %s file: end the name in .html or .md", extension)
	}
	switch p.format = strings.ToLower(p.format); {
	case p.format == "html", p.format == "markdown":
	case p.format != "":
		return UsageErrorf("--format is html or markdown here, not %q", p.format)
	case extension == ".md", extension == ".markdown", p.defaultFile == "" && (p.File == "" || p.File == "-"):
		p.format = "markdown"
	default:
		p.format = "html"
	}
	switch {
	case p.File == "-":
		p.File = ""
	case p.File == "" && p.format == "html":
		p.File = p.defaultFile
	}
	return nil
}

func (a *App) writePage(page notebooks.Page, output *PageFlags) error {
	var content bytes.Buffer
	var err error
	if output.format == "html" {
		err = page.WriteHTML(&content)
	} else {
		err = page.WriteMarkdown(&content, a.chartSaver(output.File))
	}
	if err != nil {
		return err
	}
	if output.File == "" {
		_, err := content.WriteTo(a.Stdout)
		return err
	}
	if err := os.WriteFile(output.File, content.Bytes(), 0o600); err != nil {
		return err
	}
	a.Notice("Wrote %s.", output.File)
	return nil
}

// chartSaver puts the charts of a Markdown file beside it, those of a pipe
// into the text, and those of a terminal nowhere.
func (a *App) chartSaver(file string) func(svg string) (address string, err error) {
	count := 0
	return func(svg string) (string, error) {
		switch {
		case file != "":
			count++
			name := fmt.Sprintf("%s-chart-%d.svg", strings.TrimSuffix(file, filepath.Ext(file)), count)
			return url.PathEscape(filepath.Base(name)), os.WriteFile(name, []byte(svg), 0o600)
		case IsTerminal(a.Stdout):
			return "", nil
		}
		return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(svg)), nil
	}
}
