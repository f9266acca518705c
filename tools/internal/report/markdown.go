package report

import (
	"fmt"
	"strings"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/tools/internal/version"
)

// A comment on GitHub holds 65,536 characters, so long tables are cut.
const mostSummaryRows = 40

type document struct{ strings.Builder }

func (d *document) heading(level int, text string) {
	fmt.Fprintf(d, "%s %s\n\n", strings.Repeat("#", level), escape(text))
}

// title begins the summary of a command.
func (d *document) title(command string) {
	d.heading(2, "coursecheck "+command)
	fmt.Fprintf(d, "<sub>%s</sub>\n\n", version.Full)
}

func (d *document) paragraph(text string) {
	if text != "" {
		fmt.Fprintf(d, "%s\n\n", escape(text))
	}
}

// table writes rows under their header, or nothing if there are none.
func (d *document) table(header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	d.row(header)
	d.WriteString(strings.Repeat("|---", len(header)) + "|\n")
	for _, row := range rows[:min(len(rows), mostSummaryRows)] {
		d.row(row)
	}
	d.WriteByte('\n')
	if len(rows) > mostSummaryRows {
		d.paragraph(fmt.Sprintf("And %d more.", len(rows)-mostSummaryRows))
	}
}

func (d *document) row(cells []string) {
	for _, cell := range cells {
		fmt.Fprintf(d, "| %s ", escape(cell))
	}
	d.WriteString("|\n")
}

func differenceRow(d golden.Difference) []string {
	if d.Change != golden.ValueChanged {
		return []string{d.Step, d.At.String(), "", string(d.Change)}
	}
	return []string{d.Step, d.At.String(), d.Want.String(), d.Got.String()}
}

// escape keeps labels from becoming markup, links or mentions.
func escape(text string) string {
	var escaped strings.Builder
	for _, c := range strings.Join(strings.Fields(text), " ") {
		if strings.ContainsRune("\\`*_[]<>|&~#@$", c) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(c)
	}
	return escaped.String()
}
