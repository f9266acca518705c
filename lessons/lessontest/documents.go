package lessontest

import (
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// checkDocuments audits the pages that the lesson lists.
func checkDocuments(t *testing.T, checkout lessons.Checkout, l *lessons.Lesson, results golden.Results) {
	figures, err := checkout.Figures(l)
	if err != nil {
		t.Fatal(err)
	}
	auditor := audit.New(results, figures)
	for _, name := range l.Documents {
		d, err := document.Open(checkout.Path("lessons", l.Name, name), nil)
		if err != nil {
			t.Error(err)
			continue
		}
		d.Name = name
		report := auditor.Check(d)
		for _, f := range report.Findings {
			if f.Status == audit.Wrong {
				t.Error(report.Line(f))
			}
		}
		t.Logf("%s: %s", name, report.Summary())
	}
}
