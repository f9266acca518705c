package grade

import (
	"cmp"
	"math"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
)

// A Diagnosis names what lies behind some wrong answers.
type Diagnosis struct {
	// Detours has one name, or several that fit this student's answers equally.
	Detours   []string `json:"detours"`
	Questions []string `json:"questions"`
}

const (
	// An answer is near a mistake's if it lies this much closer to it than to
	// the key, which is how the same mistake looks on another solver.
	nearShare = 0.25
	// Matching a mistake this many last digits away from the key is no accident.
	farUnits = 100
)

// A fit is how well one wrong way accounts for a student's answers.
type fit struct {
	detour      string
	exact, near int     // answers that it gives, and that it almost gives
	explains    []int   // the wrong answers among those
	moves       []int   // the answers that it would change
	pinned      bool    // it gives one of the wrong answers exactly
	telling     bool    // and one that could not match by chance
	miss        float64 // how far off the near answers are, together
}

// diagnose picks the wrong way that fits best, and then the next for the
// answers that are left. Counts and shares take few values and often match by
// chance, so a match counts only if the other answers bear it out.
func diagnose(key *answerkey.Key, entry *answerkey.Entry, answers []answer.Answer, marks Marks) (found []Diagnosis) {
	wrong, given := marks.with(WrongAnswer), marks.with(RightAnswer, WrongAnswer)
	for len(wrong) > 0 {
		var fits []fit
		for _, way := range entry.Wrong {
			f := measure(key.Questions, answers, way, marks.Way, given, wrong)
			if f.convincing(len(given), len(wrong)) && !slices.ContainsFunc(found, func(d Diagnosis) bool { return slices.Contains(d.Detours, f.detour) }) {
				fits = append(fits, f)
			}
		}
		if fits == nil {
			break
		}
		slices.SortStableFunc(fits, better)
		var d Diagnosis
		for _, f := range fits {
			if better(f, fits[0]) == 0 && !slices.Contains(d.Detours, f.detour) {
				d.Detours = append(d.Detours, f.detour)
			}
		}
		for _, i := range fits[0].explains {
			d.Questions = append(d.Questions, key.Questions[i].Name)
		}
		found = append(found, d)
		// What two detours do to one answer together is not in the key.
		moved := func(i int) bool { return slices.Contains(fits[0].explains, i) || slices.Contains(fits[0].moves, i) }
		wrong, given = slices.DeleteFunc(wrong, moved), slices.DeleteFunc(given, moved)
	}
	return found
}

func measure(questions []lessons.Question, answers []answer.Answer, way, honest answerkey.Way, given, wrong []int) fit {
	f := fit{detour: way.Detours[0]}
	for _, i := range given {
		q, isWrong := questions[i], slices.Contains(wrong, i)
		mistaken, _ := way.Answers[i].Number()
		right, _ := honest.Answers[i].Number()
		apart, off := math.Abs(mistaken-right), math.Abs(answers[i].Number.Value-mistaken)
		if apart >= Unit(q) {
			f.moves = append(f.moves, i)
		}
		switch {
		case matches(q, answers[i], way.Answers[i], q.Noise):
			f.exact++
			f.pinned = f.pinned || isWrong
			f.telling = f.telling || isWrong && apart >= farUnits*Unit(q)
		case isWrong && off <= nearShare*apart && (q.Kind == lessons.Decimal || q.Kind == lessons.Whole):
			f.near++
			f.miss += off / apart
		default:
			continue
		}
		if isWrong {
			f.explains = append(f.explains, i)
		}
	}
	return f
}

func (f fit) convincing(given, wrong int) bool {
	agreeing := f.exact + f.near
	switch {
	case f.telling:
		return true
	case len(f.explains) == wrong:
		return 2*agreeing > given && (f.pinned || f.exact > 0 && f.near > 1)
	}
	return f.pinned && 4*agreeing >= 3*given
}

func better(a, b fit) int {
	return cmp.Or(cmp.Compare(2*b.exact+b.near, 2*a.exact+a.near), cmp.Compare(len(b.explains), len(a.explains)), cmp.Compare(a.miss, b.miss))
}

// Mistakes returns the names of the diagnosed detours. A ruled-out choice that
// only fits as well as a mistake is left out, as the less likely of the two.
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
