package export

import (
	_ "embed"
	"html/template"

	"github.com/coursecheck/coursecheck/lessons"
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

	Rows        template.HTML // a list item for each answer
	Advice      [][]string    // paragraphs, for each diagnosis
	Unexplained string
}

// A total is what the instructor has added to the score.
type total struct {
	Points float64
	Reason string
}

// feedback renders the students' pages. It holds what is the same on all of them.
type feedback struct {
	key     *answerkey.Key
	title   string
	prompts []template.HTML
	reveal  bool
}

func newFeedback(key *answerkey.Key, reveal bool) (*feedback, error) {
	c := key.Language
	f := &feedback{key: key, title: c.Translate(key.Title), reveal: reveal}
	for _, q := range key.Questions {
		prompt, err := page.Inline(c.Translate(q.Prompt))
		if err != nil {
			return nil, err
		}
		f.prompts = append(f.prompts, prompt)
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
	var rows markup
	for i, q := range f.key.Questions {
		if r.Cause == "" || r.Adjustment(q.Name) != nil {
			f.addRow(&rows, r, i)
		}
	}
	v.Rows = rows.html()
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

// addRow shows the answer to the i-th question, and what became of it.
func (f *feedback) addRow(m *markup, r *grade.Result, i int) {
	const answer = "\n<p>%s <b class=\"answer\">%s</b></p>"
	c, q, mark := f.key.Language, f.key.Questions[i], r.Questions[i]
	adjustment, worth := r.Adjustment(q.Name), spreadsheet.Points(q.Points)
	m.add("\n<li><p class=\"heading\"><code>%s</code><b>%s</b></p>",
		q.Name, c.Say("{points} of {maximum}", earned(r, i), worth))
	m.WriteString("\n<div class=\"muted\">" + string(f.prompts[i]) + "</div>")
	if adjustment != nil && !r.HandMarked(i) {
		m.add(answer, c.Say("Your instructor read your answer as:"), mark.Answer)
	} else if mark.Answer != "" {
		m.add(answer, c.Say("You answered:"), mark.Answer)
	}
	if f.reveal && r.Cause == "" { // whoever has handed in nothing readable may yet do so
		if right := grade.Spell(q, r.Way.Answers[i]); right != "" {
			m.add("\n<p>%s <b>%s</b></p>", c.Say("The right answer is:"), right)
		}
	}
	switch {
	case worth == "0":
		m.add("\n<p>%s</p>", c.Say("This question does not count."))
	case r.HandMarked(i):
		m.add("\n<p>%s</p>", c.Say("Your instructor marked this."))
	default:
		f.addVerdict(m, q, mark, r.Settled(i))
	}
	if adjustment != nil && adjustment.Reason != "" {
		m.add("\n<p>%s</p>", adjustment.Reason)
	}
	m.add("\n</li>")
}

func (f *feedback) addVerdict(m *markup, q lessons.Question, mark grade.QuestionMark, settled bool) {
	c := f.key.Language
	tone, sentence := "warn", mark.Verdict.Sentence(c)
	if mark.Verdict == grade.RightAnswer {
		tone = "good"
	} else if settled {
		tone = "bad"
	}
	if mark.Verdict == grade.TooFewDigits {
		sentence += " " + wording.Form(c, q)
	}
	m.add("\n<p class=\"%s\">%s</p>", tone, sentence)
	if mark.Cause != "" {
		m.add("\n<p class=\"muted\">%s</p>", c.Say("The reason: {reason}.", wording.Reason(c, mark.Cause)))
	}
}

// earned spells the points for the i-th question, which are unknown while the answer waits for a person.
func earned(r *grade.Result, i int) string {
	if !r.Settled(i) {
		return "?"
	}
	return spreadsheet.Points(r.Questions[i].Points)
}
