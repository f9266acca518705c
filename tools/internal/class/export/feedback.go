package export

import (
	_ "embed"
	"html/template"

	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
	"github.com/coursecheck/coursecheck/tools/internal/class/wording"
	"github.com/coursecheck/coursecheck/tools/internal/report/page"
)

//go:embed feedback.html
var feedbackBody string

var feedbackPage = page.New(feedbackBody, nil)

// A feedbackView has only what the student may see, so that no change to the template can show a flag or the key.
type feedbackView struct {
	translation.Catalog
	Title, Student  string
	Score, MaxScore string // there is no score if there was nothing to mark
	Status          grade.Status
	Cause           string // why the work could not be read

	DaysLate   int
	Penalty    string
	PastCutOff bool
	Totals     []total

	Rows        []feedbackRow
	Advice      [][]string // paragraphs, for each diagnosis
	Unexplained string
}

// A total is what the instructor has added to the score.
type total struct {
	Points float64
	Reason string
}

type feedbackRow struct {
	grade.QuestionMark
	Prompt            template.HTML
	Form              string
	Key               string // empty unless it is revealed
	Earned, Worth     string // nothing is earned while the answer waits
	ByHand, Corrected bool
	Reason            string // the instructor's
}

// feedback renders the students' pages. It holds what is the same on all of them.
type feedback struct {
	key    *answerkey.Key
	title  string
	rows   []feedbackRow
	reveal bool
}

func newFeedback(key *answerkey.Key, reveal bool) (*feedback, error) {
	c := key.Language
	f := &feedback{key: key, title: c.Translate(key.Title), reveal: reveal}
	for _, q := range key.Questions {
		prompt, err := page.Inline(c.Translate(q.Prompt))
		if err != nil {
			return nil, err
		}
		f.rows = append(f.rows, feedbackRow{Prompt: prompt, Form: wording.Form(c, q), Worth: spreadsheet.Points(q.Points)})
	}
	return f, nil
}

func (f *feedback) render(r *grade.Result) ([]byte, error) {
	c := f.key.Language
	v := feedbackView{
		Catalog: c, Title: f.title, Student: r.NameAndID(), MaxScore: spreadsheet.Points(f.key.MaxScore()),
		Status: r.Status, Cause: wording.Reason(c, r.Cause), DaysLate: r.DaysLate, PastCutOff: r.PastCutOff,
	}
	if r.Score != nil {
		v.Score = spreadsheet.Points(*r.Score)
	}
	if r.Penalty > 0 {
		v.Penalty = spreadsheet.Points(r.Penalty)
	}
	for _, a := range r.Adjustments {
		if a.IsTotal() && (a.Points != 0 || a.Reason != "") {
			v.Totals = append(v.Totals, total{a.Points, a.Reason})
		}
	}
	for i, q := range f.key.Questions {
		if r.Cause == "" || r.Adjustment(q.Name) != nil {
			v.Rows = append(v.Rows, f.row(r, i))
		}
	}
	if r.Status != grade.Held { // or else the answers that were read may not be those that the student meant
		if r.Unexplained != nil {
			v.Unexplained = r.Unexplained.Advice(c)
		}
		for _, d := range r.Diagnoses {
			v.Advice = append(v.Advice, grade.Advice(f.key, d))
		}
	}
	return feedbackPage.RenderIn(c.Tag, c.Say("Feedback: {title}", f.title), v)
}

func (f *feedback) row(r *grade.Result, i int) feedbackRow {
	row, q := f.rows[i], f.key.Questions[i]
	row.QuestionMark = r.Questions[i]
	row.Cause = wording.Reason(f.key.Language, row.Cause)
	if r.Settled(i) {
		row.Earned = spreadsheet.Points(row.Points)
	}
	if a := r.Adjustment(q.Name); a != nil {
		row.ByHand, row.Corrected, row.Reason = r.HandMarked(i), !r.HandMarked(i), a.Reason
	}
	if f.reveal && r.Cause == "" { // whoever has handed in nothing readable may yet do so
		row.Key = grade.Spell(q, r.Way.Answers[i])
	}
	return row
}
