package export

import (
	_ "embed"
	"html/template"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/spreadsheet"
	"github.com/coursecheck/coursecheck/tools/internal/report/page"
)

//go:embed feedback.html
var feedbackBody string

var feedbackPage = page.New(feedbackBody, nil)

// A feedbackView has only what the student may see, so that no change to the
// template can show a flag or a key.
type feedbackView struct {
	Title, ID, Name string
	Score, MaxScore string // no score if there was nothing to mark
	Cause           string
	Provisional     bool
	Reveal          bool
	Rows            []feedbackRow
	Advice          []advice
	Extras          []grade.Adjustment // to the total
}

type feedbackRow struct {
	Name                  string
	Prompt                template.HTML
	Answer, Key           string
	Verdict, Tone, Remark string
	Points, Of            string
}

type advice struct {
	Questions []string
	Detours   []answerkey.Detour
}

type feedback struct {
	key     *answerkey.Key
	prompts []template.HTML
	reveal  bool
}

func newFeedback(key *answerkey.Key, reveal bool) (*feedback, error) {
	f := &feedback{key: key, reveal: reveal}
	for _, q := range key.Questions {
		prompt, err := page.Inline(q.Prompt)
		if err != nil {
			return nil, err
		}
		f.prompts = append(f.prompts, prompt)
	}
	return f, nil
}

func (f *feedback) render(r *grade.Result) ([]byte, error) {
	v := feedbackView{
		Title: f.key.Title, ID: r.ID, Name: r.Name, MaxScore: spreadsheet.Points(f.key.MaxScore()),
		Provisional: r.Status != grade.Graded,
		Reveal:      f.reveal && r.Cause == "", // whoever has handed in nothing readable may yet do so
	}
	if v.Provisional {
		v.Cause = r.Cause
	}
	if r.Score != nil {
		v.Score = spreadsheet.Points(*r.Score)
	}
	for i, q := range f.key.Questions {
		if adjustment := r.Adjustment(q.Name); r.Cause == "" || adjustment != nil {
			row := newRow(q, r.Questions[i], adjustment)
			if row.Prompt = f.prompts[i]; v.Reveal {
				row.Key = grade.Spell(q, r.Way.Answers[i])
			}
			v.Rows = append(v.Rows, row)
		}
	}
	for _, d := range r.Diagnoses {
		a := advice{Questions: d.Questions}
		for _, name := range d.Detours {
			a.Detours = append(a.Detours, f.key.Detour(name))
		}
		v.Advice = append(v.Advice, a)
	}
	for _, a := range r.Adjustments {
		if a.Question == "" {
			v.Extras = append(v.Extras, a)
		}
	}
	return feedbackPage.Render("Feedback: "+f.key.Title, v)
}

func newRow(q lessons.Question, m grade.QuestionMark, adjustment *grade.Adjustment) feedbackRow {
	row := feedbackRow{Name: q.Name, Answer: m.Answer, Verdict: string(m.Verdict), Tone: "bad", Remark: m.Cause, Points: spreadsheet.Points(m.Points), Of: spreadsheet.Points(q.Points)}
	switch {
	case adjustment != nil:
		row.Verdict, row.Tone, row.Remark = "marked by hand", "muted", adjustment.Reason
	case m.Verdict == grade.RightAnswer:
		row.Tone = "good"
	case m.Verdict == grade.TooFewDigits:
		row.Remark = "asked " + answer.Form(q)
	case m.Verdict.Pending():
		row.Tone, row.Points = "warn", "?"
	}
	return row
}
