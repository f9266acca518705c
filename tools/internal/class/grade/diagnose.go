package grade

import (
	"cmp"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
)

// A Diagnosis names what lies, or may lie, behind some wrong answers.
type Diagnosis struct {
	// Detours has one name, or several that fit this student's answers equally.
	Detours []string `json:"detours"`
	// Questions are those whose wrong answers the detours give.
	Questions []string `json:"questions"`
	// Certain says that one detour, and no other, gives every answer that the
	// student gave, and that this is no accident. Only then may it be stated as
	// fact. A certain diagnosis is a student's only one.
	Certain bool `json:"certain"`
}

// Unexplained lists the wrong answers that no diagnosis accounts for.
type Unexplained struct {
	Questions []string `json:"questions"`
	Check     Check    `json:"check"`
}

// A Check says where a student should look for the cause of unexplained answers.
type Check string

const (
	// CheckData is for work with no right answer: the student's own files and
	// settings, and the first steps of the sheet.
	CheckData Check = "data"
	// CheckSteps is for work with some right answers: the steps, settings and
	// definitions that only the wrong ones depend on.
	CheckSteps Check = "steps"
	// CheckAgain is for work with a possible diagnosis, which may have moved these
	// answers too: mend that first, and compute them again.
	CheckAgain Check = "again"
)

// An unknown slip that moves an answer by about n last digits lands on a given
// value about once in n times. These are the odds against such an accident that a
// diagnosis needs. docs/accuracy.md has the rates that they give.
const (
	// oneAnswerOdds is what a single answer must reach to rule an accident out.
	oneAnswerOdds = 100
	// jointOdds is what several must reach when multiplied, and leadingOdds what the best of them must. Answers move
	// together: one flipped prediction moves precision, recall and F1 by up to 25 digits each, whatever flipped it.
	jointOdds, leadingOdds = 1000, 30
)

// A fit is how well one wrong way accounts for a student's answers.
type fit struct {
	detour   string
	complete bool  // it gives every answer, right or wrong
	explains []int // the wrong answers that it gives
	moves    []int // the answers that it would change
	telling  bool  // what it explains could hardly match by accident
}

// diagnose picks the wrong way that fits best, and then the next for the answers
// that the first leaves alone.
func diagnose(key *answerkey.Key, entry *answerkey.Entry, answers []answer.Answer, marks Marks) (found []Diagnosis) {
	wrong, given := marks.with(WrongAnswer), marks.with(RightAnswer, WrongAnswer, TooFewDigits)
	for len(wrong) > 0 {
		var fits []fit
		for _, way := range entry.Wrong {
			if f := measure(key.Questions, answers, way, marks.Way, given, wrong); f.complete || f.telling {
				fits = append(fits, f)
			}
		}
		if fits == nil {
			break
		}
		best, d := slices.MinFunc(fits, better), Diagnosis{}
		for _, f := range fits {
			if better(f, best) == 0 && !slices.Contains(d.Detours, f.detour) {
				d.Detours = append(d.Detours, f.detour)
			}
		}
		d.Questions = questionNames(key, best.explains)
		d.Certain = found == nil && len(d.Detours) == 1 && best.complete && best.telling
		found = append(found, d)

		// What two detours do to one answer together is not in the key.
		moved := func(i int) bool { return slices.Contains(best.moves, i) }
		wrong, given = slices.DeleteFunc(wrong, moved), slices.DeleteFunc(given, moved)
	}
	return found
}

func measure(questions []lessons.Question, answers []answer.Answer, way, honest answerkey.Way, given, wrong []int) fit {
	f := fit{detour: way.Detours[0], complete: true}
	joint, leading := 1.0, 1.0
	for _, i := range given {
		q, a, mistaken := questions[i], answers[i], way.Answers[i]
		unit, gives := Unit(q), matches(q, a, mistaken, q.Noise)
		if !gives && tooFewDigits(q, a, mistaken) {
			unit, gives = a.Number.Unit(), true
		}
		explains := gives && slices.Contains(wrong, i)
		if explains {
			odds := max(1, distance(mistaken, honest.Answers[i])/unit)
			joint, leading = joint*odds, max(leading, odds)
			f.explains = append(f.explains, i)
		}
		if explains || Spell(q, mistaken) != Spell(q, honest.Answers[i]) {
			f.moves = append(f.moves, i)
		}
		f.complete = f.complete && gives
	}
	f.telling = leading >= oneAnswerOdds || leading >= leadingOdds && joint >= jointOdds
	return f
}

// distance is zero unless both values are numbers.
func distance(a, b golden.Value) float64 {
	x, isNumber := a.Number()
	if y, ok := b.Number(); ok && isNumber {
		return math.Abs(x - y)
	}
	return 0
}

// better puts first a complete fit, then one that explains more, and then one
// that would change fewer of the other answers.
func better(a, b fit) int {
	switch {
	case a.complete && b.complete:
		return 0
	case a.complete:
		return -1
	case b.complete:
		return +1
	}
	return cmp.Or(cmp.Compare(len(b.explains), len(a.explains)), cmp.Compare(len(a.moves), len(b.moves)))
}

// unexplained returns nil if the diagnoses account for every wrong answer.
func unexplained(key *answerkey.Key, marks Marks) *Unexplained {
	left := questionNames(key, marks.with(WrongAnswer))
	for _, d := range marks.Diagnoses {
		left = slices.DeleteFunc(left, func(name string) bool { return slices.Contains(d.Questions, name) })
	}
	switch {
	case len(left) == 0:
		return nil
	case marks.Diagnoses != nil:
		return &Unexplained{left, CheckAgain}
	case marks.with(RightAnswer, TooFewDigits) != nil:
		return &Unexplained{left, CheckSteps}
	}
	return &Unexplained{left, CheckData}
}

func questionNames(key *answerkey.Key, positions []int) []string {
	return mlref.Map(positions, func(i int) string { return key.Questions[i].Name })
}

// Mistakes returns the names of the diagnosed detours, certain or not. A ruled-out
// choice that only fits as well as a mistake is left out, as the less likely of the two.
func (m Marks) Mistakes(key *answerkey.Key) (names []string) {
	for _, d := range m.Diagnoses {
		for _, name := range d.Detours {
			if key.Detour(name).Kind == key.Detour(d.Detours[0]).Kind {
				names = append(names, name)
			}
		}
	}
	return names
}
