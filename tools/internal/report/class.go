package report

import (
	_ "embed"
	"slices"

	"github.com/coursecheck/coursecheck/tools/internal/drift"
)

//go:embed class.html
var classBody string

var classPage = newPage(classBody, nil)

// ClassHTML returns the page of who would lose marks in other environments.
func ClassHTML(findings []*drift.ClassFinding) ([]byte, error) {
	summary := "PASS: no student would lose marks."
	if slices.ContainsFunc(findings, func(f *drift.ClassFinding) bool { return len(f.Losses) > 0 }) {
		summary = "FAIL: students would lose marks."
	}
	view := map[string]any{"Summary": summary, "Findings": findings}
	return classPage.Render(splitVerdict(summary).Word+" · coursecheck drift", view)
}
