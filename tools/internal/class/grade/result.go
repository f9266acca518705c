package grade

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/english"
)

// A Status says whether a student's mark is final and, if not, what it waits for.
type Status string

// Only a Graded mark is final. Missing and Unreadable work has no score until a person gives it points.
const (
	Graded           Status = "graded"
	Unmarked         Status = "unmarked"          // a written answer waits for a person
	PartlyUnreadable Status = "partly-unreadable" // an answer could not be read
	Ambiguous        Status = "ambiguous"         // an answer could be read in two ways
	Held             Status = "held"              // there is a doubt about the work as a whole
	Unreadable       Status = "unreadable"
	Missing          Status = "missing"
)

// A Result is all that is known of one student's work.
type Result struct {
	roster.Student `json:"-"`

	Score  *float64 `json:"score"`
	Status Status   `json:"status"`
	Cause  string   `json:"cause,omitzero"` // why no answer could be read

	Questions   []QuestionMark `json:"questions"`
	Diagnoses   []Diagnosis    `json:"diagnoses,omitzero"`
	Unexplained *Unexplained   `json:"unexplained,omitzero"`
	Mistakes    []string       `json:"mistakes"`
	Adjustments []Adjustment   `json:"adjustments,omitzero"`
	Way         answerkey.Way  `json:"-"` // the honest way that it was scored against

	Late       Lateness `json:"late,omitzero"`
	DaysLate   int      `json:"days_late,omitzero"` // at least
	Penalty    float64  `json:"late_penalty,omitzero"`
	PastCutOff bool     `json:"past_cut_off,omitzero"`

	// These are for the instructor alone.
	Source   string   `json:"source,omitzero"`
	Doubts   []string `json:"doubts,omitzero"`    // why the mark is held
	SetAside []string `json:"set_aside,omitzero"` // adjustments that were given for other work
	Flags    []string `json:"flags,omitzero"`
	Notes    []string `json:"notes,omitzero"`

	questions  []lessons.Question
	digest     string         // of the work
	waiting    []QuestionMark // the answers that a person has yet to mark
	attainable float64        // the score if all that waits earns full points
	copied     bool           // the answers are those of other data
}

// Lateness is empty where the source has no time, or there is no due date.
type Lateness string

// Work is MaybeLate if its time could not be read, or can be read in two ways as 03/05/2024 can.
const (
	OnTime    Lateness = "no"
	Late      Lateness = "yes"
	MaybeLate Lateness = "unclear"
)

// Adjustment returns the points or the answer that a person gave for a question, or nil.
func (r *Result) Adjustment(question string) *Adjustment {
	if i := slices.IndexFunc(r.Adjustments, func(a Adjustment) bool { return a.Question == question }); i >= 0 {
		return &r.Adjustments[i]
	}
	return nil
}

// HandMarked reports whether a person gave the points for the i-th question.
func (r *Result) HandMarked(i int) bool {
	a := r.Adjustment(r.questions[i].Name)
	return a != nil && a.Value == ""
}

// Settled reports whether the points for the i-th question are known.
func (r *Result) Settled(i int) bool {
	q := r.questions[i]
	isRead := r.Cause == "" || r.Adjustment(q.Name) != nil
	return q.Points == 0 || r.HandMarked(i) || isRead && !r.Questions[i].Verdict.Pending()
}

// noteUnexplained keeps of the unexplained answers those that count, and that no person has marked.
func (r *Result) noteUnexplained(all *Unexplained) {
	if r.copied = len(r.Flags) > 0; all == nil {
		return
	}
	var open []string
	for i, q := range r.questions {
		if slices.Contains(all.Questions, q.Name) && q.Points > 0 && !r.HandMarked(i) {
			open = append(open, q.Name)
		}
	}
	if open != nil {
		r.Unexplained = &Unexplained{open, all.Check}
	}
}

// IsUnexplained reports whether there are wrong answers, and neither a known mistake nor other data gives any.
func (r *Result) IsUnexplained() bool { return r.Unexplained != nil && r.Diagnoses == nil && !r.copied }

// MistakeLabels returns the names of the mistakes, with "possibly" before one that is not certain.
func (r *Result) MistakeLabels() []string {
	if len(r.Diagnoses) == 0 || r.Diagnoses[0].Certain {
		return r.Mistakes
	}
	return mlref.Map(r.Mistakes, func(name string) string { return "possibly " + name })
}

// settle applies the adjustments and the late penalty, and works out the score and the status.
func (r *Result) settle() {
	var score, open float64 // open is the worth of the questions that are not settled
	for i := range r.Questions {
		m := &r.Questions[i]
		if r.HandMarked(i) {
			m.Points = r.Adjustment(m.Question).Points
		}
		score += m.Points
		if !r.Settled(i) {
			open += r.questions[i].Points
			if r.Cause == "" {
				r.waiting = append(r.waiting, *m)
			}
		}
	}

	// Points on the total, even 0, show that a person has seen the work as a whole. A penalty shows less.
	accepted, marked := false, false
	for _, a := range r.Adjustments {
		marked = marked || a.Question != ""
		if a.IsTotal() {
			score += a.Points
			accepted = accepted || a.Points >= 0
		}
	}
	if accepted {
		r.Doubts = nil
	}
	if r.Cause != "" && accepted {
		open = 0
	}
	if score -= r.Penalty; r.PastCutOff {
		score, open, r.waiting = 0, 0, nil
	}
	r.attainable = max(0, score+open)
	score = max(0, math.Round(score*1e6)/1e6) // tenths do not add up exactly

	if r.Cause != "" && open > 0 {
		if marked {
			r.Score = &score
		}
		return
	}
	r.Score, r.Status = &score, r.status()
}

// status names the gravest thing that a score waits for.
func (r *Result) status() Status {
	waitsFor := func(v Verdict) bool {
		return slices.ContainsFunc(r.waiting, func(m QuestionMark) bool { return m.Verdict == v })
	}
	switch {
	case len(r.Doubts) > 0:
		return Held
	case waitsFor(AmbiguousAnswer):
		return Ambiguous
	case waitsFor(UnreadableAnswer):
		return PartlyUnreadable
	case waitsFor(UnmarkedAnswer):
		return Unmarked
	}
	return Graded
}

// A Reminder is something that waits for a row in the instructor's table.
type Reminder struct {
	Question string // or [Total]
	Shown    string // for the row's answer cell, which ties the row to this work
}

// Reminders returns what the mark waits for.
func (r *Result) Reminders() (reminders []Reminder) {
	labelled := func(cause string) string { return fmt.Sprintf("%s (%s)", cause, r.Work()) }
	for _, m := range r.waiting {
		reminders = append(reminders, Reminder{m.Question, cmp.Or(m.Answer, labelled(m.Cause))})
	}
	switch r.Status {
	case Held:
		reminders = append(reminders, Reminder{Total, labelled("held: 0 points accept the mark as it stands")})
	case Unreadable:
		reminders = append(reminders, Reminder{Total, labelled(r.Cause)})
	}
	return reminders
}

// Concerns lists what the instructor should know of the work, apart from flags, lateness and written answers.
func (r *Result) Concerns() (concerns []string) {
	if r.Cause != "" && r.Status != Graded {
		concerns = append(concerns, r.Cause)
	}
	var absent []string
	for i, m := range r.Questions {
		switch {
		case m.Cause == "" || r.HandMarked(i) || r.questions[i].Points == 0:
		case m.Verdict == BlankAnswer:
			absent = append(absent, m.Question)
		case m.Answer == "":
			concerns = append(concerns, fmt.Sprintf("%s: %s", m.Question, m.Cause))
		default:
			concerns = append(concerns, fmt.Sprintf("%s = %.60q: %s", m.Question, m.Answer, m.Cause))
		}
	}
	if absent != nil {
		concerns = append(concerns, "no answer found for "+strings.Join(absent, ", "))
	}
	return slices.Concat(r.Doubts, concerns, r.SetAside, r.Notes)
}

// LateNote says how late the work came and what that cost, or nothing if it was not late.
func (r *Result) LateNote() string {
	switch {
	case r.PastCutOff:
		return "handed in after the cut-off"
	case r.Penalty > 0:
		return fmt.Sprintf("%s late, which costs %.4g", english.Count(r.DaysLate, "day"), r.Penalty)
	case r.Late == Late:
		return "late"
	case r.Late == MaybeLate:
		return "it is unclear whether this was late"
	}
	return ""
}

// Work names the submission that counts. It changes only if the submission does.
func (r *Result) Work() string { return workLabel(r.digest) }

// Grounds lists all that the score rests on besides the work and the key.
func (r *Result) Grounds() (grounds []string) {
	for _, a := range r.Adjustments {
		grounds = append(grounds, a.String())
	}
	if r.Penalty > 0 || r.PastCutOff {
		grounds = append(grounds, r.LateNote())
	}
	return grounds
}
