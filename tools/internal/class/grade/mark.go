package grade

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
)

// A Verdict is what became of one answer.
type Verdict string

// Only RightAnswer earns points. The last three wait for a person.
const (
	RightAnswer      Verdict = "right"
	WrongAnswer      Verdict = "wrong"
	TooFewDigits     Verdict = "too few digits"
	BlankAnswer      Verdict = "blank"
	UnreadableAnswer Verdict = "unreadable"
	AmbiguousAnswer  Verdict = "ambiguous"
	UnmarkedAnswer   Verdict = "unmarked"
)

// Pending reports whether the answer waits for a person.
func (v Verdict) Pending() bool {
	return v == UnreadableAnswer || v == AmbiguousAnswer || v == UnmarkedAnswer
}

// A QuestionMark is the mark for one answer.
type QuestionMark struct {
	Question string  `json:"question"`
	Answer   string  `json:"answer"`
	Verdict  Verdict `json:"verdict"`
	Points   float64 `json:"points"`
	Cause    string  `json:"cause,omitzero"` // why it could not be marked
}

// Marks are the marks for one set of answers.
type Marks struct {
	Score       float64        `json:"score"`
	Questions   []QuestionMark `json:"questions"`
	Diagnoses   []Diagnosis    `json:"diagnoses,omitzero"`
	Unexplained *Unexplained   `json:"unexplained,omitzero"`

	Way answerkey.Way `json:"-"` // the honest way that they were scored against
}

// Mark scores answers, one for each question, against each honest way as a
// whole, and keeps the best total.
func Mark(key *answerkey.Key, entry *answerkey.Entry, answers []answer.Answer) Marks {
	var best Marks
	for i, way := range entry.Honest {
		marks := markAgainst(key.Questions, way, answers)
		fewerWrong := len(marks.with(WrongAnswer)) < len(best.with(WrongAnswer))
		if i == 0 || marks.Score > best.Score || marks.Score == best.Score && fewerWrong {
			best = marks
		}
	}
	// If a mistake gives 0.800, then "0.8" is that mistake, and not the key with digits missing.
	short, given := best.with(TooFewDigits), best.with(RightAnswer, WrongAnswer, TooFewDigits)
	givesAll := func(way answerkey.Way) bool { return matching(key.Questions, answers, way, given) == len(given) }
	if short != nil && slices.ContainsFunc(entry.Wrong, givesAll) {
		for _, i := range short {
			best.Questions[i].Verdict = WrongAnswer
		}
	}
	best.Diagnoses = diagnose(key, entry, answers, best)
	best.Unexplained = unexplained(key, best)
	return best
}

func markAgainst(questions []lessons.Question, way answerkey.Way, answers []answer.Answer) Marks {
	marks := Marks{Way: way, Questions: make([]QuestionMark, len(questions))}
	for i, q := range questions {
		a := answers[i]
		mark := QuestionMark{Question: q.Name, Answer: a.Text, Cause: a.Cause, Verdict: WrongAnswer}
		switch {
		case a.State == answer.Blank:
			mark.Verdict = BlankAnswer
		case a.State == answer.Unreadable:
			mark.Verdict = UnreadableAnswer
		case a.State == answer.Ambiguous:
			mark.Verdict = AmbiguousAnswer
		case q.Kind == lessons.Written:
			mark.Verdict = UnmarkedAnswer
		case matches(q, a, way.Answers[i], 0):
			mark.Verdict, mark.Points = RightAnswer, q.Points
		case tooFewDigits(q, a, way.Answers[i]):
			mark.Verdict = TooFewDigits
		case offByPercent(q, a, way.Answers[i]):
			mark.Verdict, mark.Cause = AmbiguousAnswer, "it may be a percentage in place of a share, or the reverse"
		case amongOtherWords(q, a, way.Answers[i]):
			mark.Verdict, mark.Cause = AmbiguousAnswer, "it has more in it than the name that was asked for"
		}
		marks.Questions[i] = mark
		marks.Score += mark.Points
	}
	return marks
}

// matching counts the answers, among some, that a way gives.
func matching(questions []lessons.Question, answers []answer.Answer, way answerkey.Way, among []int) (n int) {
	for _, i := range among {
		if matches(questions[i], answers[i], way.Answers[i], 0) {
			n++
		}
	}
	return n
}

// with returns the positions of the answers that have one of the verdicts.
func (m Marks) with(verdicts ...Verdict) (positions []int) {
	for i, mark := range m.Questions {
		if slices.Contains(verdicts, mark.Verdict) {
			positions = append(positions, i)
		}
	}
	return positions
}
