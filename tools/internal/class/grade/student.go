package grade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
)

// A marker has what is the same for the whole class.
type marker struct {
	key      *answerkey.Key // with the questions' points as the instructor has changed them
	table    *adjustments
	policy   policy
	detector *Detector
}

// A dossier is all that bears on the mark of one student or group.
type dossier struct {
	student     int
	policy      policy
	history     submission.History
	adjustments []Adjustment
	givenFor    map[string]string // as in a [Record]
}

// grade chooses the submission that counts, and marks it.
func (m *marker) grade(student int, history submission.History, earlier Record) (Result, Record, error) {
	d := dossier{
		student: student, policy: m.policy.forStudent(m.table.settings[student]),
		history: withoutRepeats(history), adjustments: m.table.byWork[student],
	}
	d.bindAdjustments(earlier, m.pointsMoved(d, earlier.Points))

	var results []Result
	eligible := d.policy.eligible(d.history)
	for _, work := range d.policy.candidates(eligible) {
		r, err := m.mark(d, work)
		if err != nil {
			return Result{}, Record{}, err
		}
		results = append(results, r)
	}
	// Work that could yet be the best is chosen, and so waits for a person. Among equals, the first in the list wins.
	r := slices.MaxFunc(results, func(a, b Result) int {
		return cmp.Or(cmp.Compare(a.attainable, b.attainable), cmp.Compare(len(b.Reminders()), len(a.Reminders())))
	})
	if len(d.history) > 1 {
		note := fmt.Sprintf("handed in %d times; the %s counts", len(d.history), d.policy.counts)
		if d.policy.counts != lastOnTime && len(eligible) < len(d.history) {
			note += ", of those before the cut-off"
		}
		r.Notes = append(r.Notes, note)
	}
	return r, Record{Work: history, Counted: r.digest, GivenFor: d.givenFor}, nil
}

// pointsMoved reports whether the latest work earns other points than a run gave before, apart from those by hand.
// Then it is other work, or is now read differently.
func (m *marker) pointsMoved(d dossier, before []float64) bool {
	if len(before) != len(m.key.Questions) || len(d.history) == 0 || d.history[len(d.history)-1].Answers == nil {
		return false
	}
	for i, now := range Mark(m.table.key, &m.key.Entries[d.student], d.history[len(d.history)-1].Answers).Questions {
		byHand := slices.ContainsFunc(d.adjustments, func(a Adjustment) bool { return a.question == i })
		if now.Points != before[i] && !byHand {
			return true
		}
	}
	return false
}

// bindAdjustments finds the work that each adjustment was given for, and sets the times that they give.
func (d *dossier) bindAdjustments(earlier Record, pointsMoved bool) {
	for _, a := range d.adjustments {
		if d.givenFor == nil {
			d.givenFor = map[string]string{}
		}
		digest := a.givenFor(d.history, earlier, pointsMoved)
		d.givenFor[a.identity()] = digest
		for i := range d.history {
			if work := &d.history[i]; a.time.Known() && work.Digest == digest {
				work.Time, work.Late = a.time, false
			}
		}
	}
	d.history.SortByTime()
}

// mark marks one submission, with the adjustments that were given for it.
func (m *marker) mark(d dossier, work submission.Submission) (Result, error) {
	r := Result{
		Source: work.Source, Cause: work.Problem, Notes: slices.Clone(work.Notes), Doubts: slices.Clone(work.Doubts),
		digest: work.Digest, questions: m.key.Questions,
	}
	if len(d.history) == 0 {
		r.Status = Missing
	} else if work.Answers == nil {
		r.Status = Unreadable
	}
	if err := r.takeAdjustments(d, work); err != nil {
		return r, err
	}

	answers := slices.Clone(work.Answers)
	if answers == nil {
		answers = slices.Repeat([]answer.Answer{{State: answer.Blank}}, len(m.key.Questions))
	}
	for i, a := range r.Adjustments {
		if a.Question != "" && a.Value != "" {
			answers[a.question] = a.answer
		} else if a.Question != "" && a.Points > 0 { // hand marks are out of the points on the sheet
			r.Adjustments[i].Points *= m.key.Questions[a.question].Points / m.table.key.Questions[a.question].Points
		}
	}
	marks := Mark(m.key, &m.key.Entries[d.student], answers)
	r.Questions, r.Diagnoses, r.Way = marks.Questions, marks.Diagnoses, marks.Way
	r.Mistakes, r.Flags = append([]string{}, marks.Mistakes(m.key)...), m.detector.Flags(d.student, answers, marks)
	r.noteUnexplained(marks.Unexplained)
	d.policy.charge(&r, work, m.key.MaxScore(), len(d.history)-1)
	r.settle()
	return r, nil
}

// takeAdjustments gives a result the adjustments that hold for its work, and lists the others.
func (r *Result) takeAdjustments(d dossier, work submission.Submission) error {
	var others []Adjustment
	for _, a := range d.adjustments {
		switch {
		case !a.appliesTo(work, d.givenFor[a.identity()], d.history):
			others = append(others, a)
		case a.Question != "" && r.Adjustment(a.Question) != nil:
			return fmt.Errorf("%s: an earlier row adjusts %s for the same work", a.row, a.Question)
		default:
			r.Adjustments = append(r.Adjustments, a)
		}
	}
	for _, a := range others {
		remedy := fmt.Sprintf("remove its row (%s), or write %q in its answer column to apply it", a.row, r.Work())
		switch {
		case a.Question != "" && r.Adjustment(a.Question) != nil: // a newer row has taken its place
		case d.givenFor[a.identity()] == unknownWork:
			r.Doubts = append(r.Doubts, fmt.Sprintf("%q may have been given for other work, and is set aside: %s",
				a, remedy))
		case !a.time.Known():
			r.SetAside = append(r.SetAside, fmt.Sprintf("%q was given for other work, and is set aside: %s", a, remedy))
		}
	}
	return nil
}
