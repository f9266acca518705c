package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
)

// htmlFlag is embedded in the commands that can write their report as a page.
type htmlFlag struct {
	HTML pageFile `name:"html" placeholder:"FILE" help:"Also write the report as one self-contained page."`
}

type pageFile string

// Validate keeps a forgotten file name from swallowing the next argument, or
// from overwriting it.
func (f pageFile) Validate() error {
	if extension := strings.ToLower(filepath.Ext(string(f))); extension != ".html" && extension != ".htm" {
		return fmt.Errorf("%q does not end in .html", f)
	}
	return nil
}

// writePage writes the page of a report, if one was asked for.
func writePage[R any](f pageFile, render func(R) ([]byte, error), report R) error {
	if f == "" {
		return nil
	}
	html, err := render(report)
	if err != nil {
		return err
	}
	return atomicfile.Write(string(f), html, 0o666)
}
