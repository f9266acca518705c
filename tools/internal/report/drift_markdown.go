package report

import (
	"github.com/coursecheck/coursecheck/tools/internal/drift"
)

// DriftMarkdown sets the environments side by side, with the details of whatever moves.
func DriftMarkdown(r *drift.Report) string {
	var d document
	d.title("drift")
	d.paragraph(r.Summary())
	table := r.Table()
	d.table(table[0], table[1:])

	for _, e := range r.Environments {
		for _, f := range e.Findings {
			if !f.Moved() {
				continue
			}
			d.heading(3, f.Lesson+" under "+e.Title())
			d.paragraph(f.Describe())
			for _, cause := range f.Causes() {
				d.paragraph(cause)
			}
			for _, flip := range f.Conclusions {
				d.paragraph(flip.String())
			}
			var rows [][]string
			for _, change := range f.Changes {
				for _, difference := range change.Differences {
					rows = append(rows, append(differenceRow(difference), string(change.Pattern)))
				}
			}
			d.table([]string{"Step", "Result", "Accepted", "Now", "Pattern"}, rows)
		}
	}
	return d.String()
}

// ClassMarkdown lists who would lose marks under each Python.
func ClassMarkdown(findings []*drift.ClassFinding) string {
	var d document
	d.title("drift")
	for _, f := range findings {
		d.paragraph(f.Summary())
		table := f.Table()
		d.table(table[0], table[1:])
	}
	return d.String()
}
