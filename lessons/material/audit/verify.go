package audit

import (
	"path"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// Verify is the whole check of one case of a lesson, which `verify` and `go test` share: [lessons.Checkout.Verify],
// and then the audit of the lesson's Documents. Those are not built into a binary, so they need a checkout.
func Verify(checkout lessons.Checkout, l *lessons.Lesson, of lessons.Case) (*lessons.Verdict, error) {
	v, err := checkout.Verify(l, of)
	if err != nil || of.Name != "" || !v.OnDisk || len(l.Documents) == 0 {
		return v, err
	}
	figures, err := checkout.Figures(l)
	if err != nil {
		return nil, err
	}
	auditor := New(v.Outcome.Results, figures)
	for _, name := range l.Documents {
		file := path.Join("lessons", l.Name, name)
		d, err := document.Open(checkout.Path(file), nil)
		if err != nil {
			return nil, err
		}
		d.Name = file
		report := auditor.Check(d)
		report.SetApartUnstable(v.Outcome)
		audited := lessons.AuditedDocument{File: file, Summary: report.Summary()}
		for _, f := range report.Findings {
			if f.Status == Wrong {
				audited.Failures = append(audited.Failures, report.Line(f))
			}
		}
		// A page that merely has most of the figures may be a summary, which is free to leave some out.
		if report.isNamed {
			audited.Failures = append(audited.Failures, report.MissingLines()...)
		}
		v.Documents = append(v.Documents, audited)
	}
	return v, nil
}
