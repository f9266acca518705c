package report

import (
	_ "embed"
	"html/template"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/tools/internal/drift"
)

//go:embed drift.html
var driftBody string

var driftPage = newPage(driftBody, template.FuncMap{
	"reprinted": drift.Reprinted,
	"moved": func(f *drift.Finding) (all []golden.Difference) {
		for _, change := range f.Changes {
			all = append(all, change.Differences...)
		}
		return all
	},
})

// DriftHTML returns the page of what other environments would change.
func DriftHTML(r *drift.Report) ([]byte, error) {
	return driftPage.Render(splitVerdict(r.Summary()).Word+" · coursecheck drift", r)
}
