package grade

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

// A Status says whether a student's mark is final and, if not, what it waits for.
type Status string

// Missing and Unreadable work has no score. The last three have a provisional one.
const (
	Graded           Status = "graded"
	Missing          Status = "missing"
	Unreadable       Status = "unreadable"
	PartlyUnreadable Status = "partly-unreadable"
	Ambiguous        Status = "ambiguous"
	Unmarked         Status = "unmarked" // a written answer is
)

// A Result is all that is known of one student's work.
type Result struct {
	roster.Student `json:"-"`

	Score  *float64 `json:"score"`
	Status Status   `json:"status"`
	Cause  string   `json:"cause,omitzero"` // why there is nothing to mark

	Questions   []QuestionMark `json:"questions"`
	Diagnoses   []Diagnosis    `json:"diagnoses,omitzero"`
	Mistakes    []string       `json:"mistakes"`
	Adjustments []Adjustment   `json:"adjustments,omitzero"`
	Way         answerkey.Way  `json:"-"` // the honest way that it was scored against

	// These are for the instructor alone.
	Source string   `json:"source,omitzero"`
	Late   Lateness `json:"late,omitzero"`
	Flags  []string `json:"flags,omitzero"`
	Notes  []string `json:"notes,omitzero"`
}

// Lateness is empty where the source has no time, or no deadline was given.
type Lateness string

// A date such as 03/05/2024 may be late on one reading only.
const (
	OnTime    Lateness = "no"
	Late      Lateness = "yes"
	MaybeLate Lateness = "unclear"
)

// Adjustment returns the adjustment to a question, or nil.
func (r *Result) Adjustment(question string) *Adjustment {
	if i := slices.IndexFunc(r.Adjustments, func(a Adjustment) bool { return a.Question == question }); i >= 0 {
		return &r.Adjustments[i]
	}
	return nil
}

// Waiting returns the answers that a person has yet to mark.
func (r *Result) Waiting() []QuestionMark {
	return slices.DeleteFunc(slices.Clone(r.Questions), func(m QuestionMark) bool {
		return !m.Verdict.Pending() || r.Adjustment(m.Question) != nil
	})
}

// settle applies the adjustments, and works out the score and the status.
func (r *Result) settle() {
	score, adjusted, givenOutright := 0.0, 0, false
	for i := range r.Questions {
		if a := r.Adjustment(r.Questions[i].Question); a != nil {
			r.Questions[i].Points = a.Points
			adjusted++
		}
		score += r.Questions[i].Points
	}
	for _, a := range r.Adjustments {
		if a.Question == "" {
			score += a.Points
			givenOutright = givenOutright || a.Points >= 0
		}
	}
	score = max(0, math.Round(score*1e6)/1e6) // tenths do not add up exactly
	if r.Cause != "" && adjusted < len(r.Questions) && !givenOutright {
		if adjusted > 0 {
			r.Score = &score
		}
		return
	}
	r.Score, r.Status = &score, Graded
	for _, waits := range []struct {
		verdict Verdict
		status  Status
	}{{UnmarkedAnswer, Unmarked}, {UnreadableAnswer, PartlyUnreadable}, {AmbiguousAnswer, Ambiguous}} {
		if slices.ContainsFunc(r.Waiting(), func(m QuestionMark) bool { return m.Verdict == waits.verdict }) {
			r.Status = waits.status
		}
	}
}

// Concerns lists what the instructor should know of the work, apart from flags,
// lateness and written answers to be marked.
func (r *Result) Concerns() (concerns []string) {
	if r.Cause != "" && r.Status != Graded {
		return append([]string{r.Cause}, r.Notes...)
	}
	var absent []string
	for _, m := range r.Questions {
		switch {
		case m.Cause == "" || r.Adjustment(m.Question) != nil:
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
	return append(concerns, r.Notes...)
}
