package report

import (
	"fmt"

	"github.com/coursecheck/coursecheck/tools/internal/sweep"
)

// SweepMarkdown gives the tables of the sweeps of some lessons.
func SweepMarkdown(reports []*sweep.Report) string {
	var d document
	d.title("sweep")
	for _, r := range reports {
		d.paragraph(r.Summary())
		for _, table := range [][][]string{r.ConclusionTable(), r.HeadlineTable()} {
			d.table(table[0], table[1:])
		}
		var failures [][]string
		for _, f := range r.Failures {
			failures = append(failures, []string{fmt.Sprint(f.Seed), f.Cause})
		}
		d.table([]string{"Failed seed", "Cause"}, failures)
	}
	return d.String()
}
