package golden

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// Extension ends the name of every golden file.
	Extension = ".golden"

	signature     = "coursecheck golden"
	formatVersion = 1
	trailer       = "end" // A file that lacks this last line was cut short.
)

// A File holds the accepted results of one step.
type File struct {
	Step    string
	Reason  string // why it last changed
	Results Results
}

// Name returns the file's name in its lesson's folder.
func (f File) Name() string { return f.Step + Extension }

// Files are the goldens of one lesson.
type Files []File

// Results returns the results of all files.
func (files Files) Results() (all Results) {
	for _, f := range files {
		all = append(all, f.Results...)
	}
	return all
}

// A Damage is a golden file that cannot be read.
type Damage struct {
	File string
	Line int
	Err  error
}

func (d *Damage) Error() string {
	return fmt.Sprintf("%s:%d: damaged golden: %v", d.File, d.Line, d.Err)
}

// Load reads every golden at the top of a folder.
func Load(folder fs.FS) (files Files, err error) {
	names, err := fs.Glob(folder, "*"+Extension)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		file, err := Parse(strings.TrimSuffix(name, Extension), text)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// Text returns the file's contents.
func (f File) Text() []byte {
	reason := strings.Join(strings.Fields(f.Reason), " ")
	return fmt.Appendf(nil, "%s %d\nreason: %s\n\n%s\n%s\n", signature, formatVersion, reason, f.Results, trailer)
}

// String spells the results as a golden file does.
func (rs Results) String() string {
	var text strings.Builder
	for i, r := range rs {
		if i > 0 && (r.IsTable() || rs[i-1].IsTable()) {
			text.WriteByte('\n')
		}
		if r.IsTable() {
			fmt.Fprintf(&text, "%s:\n", r.Name)
			writeTable(&text, r)
		} else {
			fmt.Fprintf(&text, "%s = %s\n", r.Name, r.Value)
		}
		for _, t := range r.Tolerances {
			fmt.Fprintf(&text, "  ~ %s\n", t)
		}
	}
	return text.String()
}

func (t Tolerance) String() string {
	var text string
	if t.Row != "" {
		text += fmt.Sprintf("row %q ", t.Row)
	}
	if t.Column != "" {
		text += fmt.Sprintf("column %q ", t.Column)
	}
	return text + fmt.Sprintf("relative %g absolute %g because %q", t.Relative, t.Absolute, t.Reason)
}

func writeTable(text *strings.Builder, r Result) {
	lines := make([][]string, 1+len(r.Rows))
	for _, column := range r.Columns {
		if !isName(column) {
			column = strconv.Quote(column)
		}
		lines[0] = append(lines[0], column)
	}
	for i, row := range r.Rows {
		for _, cell := range row {
			lines[i+1] = append(lines[i+1], cell.String())
		}
	}

	// Widths grow in steps, so that one changed cell seldom moves every line of a diff.
	const widthStep = 4
	widths := make([]int, len(r.Columns))
	for _, line := range lines {
		for j, cell := range line {
			widths[j] = max(widths[j], (utf8.RuneCountInString(cell)+widthStep-1)/widthStep*widthStep)
		}
	}
	for _, line := range lines {
		last := len(line) - 1
		for j, cell := range line[:last] {
			fmt.Fprintf(text, "  %-*s", widths[j], cell)
		}
		fmt.Fprintf(text, "  %s\n", line[last])
	}
}
