package grade

import (
	"slices"
	"strings"
	"sync"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
)

// A Detector notices answers that belong to other data than the student's own.
// It is safe for concurrent use.
type Detector struct {
	key *answerkey.Key

	// holders lists, for each question, who has each number in their key.
	holders []func() map[float64][]holder
}

type holder struct{ student, way int32 }

// NewDetector returns a detector for a class.
func NewDetector(key *answerkey.Key) *Detector {
	d := &Detector{key: key}
	for i, q := range key.Questions {
		d.holders = append(d.holders, sync.OnceValue(func() map[float64][]holder {
			index := map[float64][]holder{}
			for student := range key.Entries {
				for way := range len(key.Entries[student].Honest) + len(key.Entries[student].Wrong) {
					h := holder{int32(student), int32(way)}
					if number, ok := d.way(h).Answers[i].Number(); ok {
						index[snap(q, number)] = append(index[snap(q, number)], h)
					}
				}
			}
			return index
		}))
	}
	return d
}

func (d *Detector) way(h holder) answerkey.Way {
	entry := &d.key.Entries[h.student]
	if int(h.way) < len(entry.Honest) {
		return entry.Honest[h.way]
	}
	return entry.Wrong[int(h.way)-len(entry.Honest)]
}

// Flags says whose answers these seem to be, for the instructor alone. Answers
// that the student's own data gives, by any way, raise none.
func (d *Detector) Flags(student int, answers []answer.Answer, marks Marks) (flags []string) {
	wrong, given := marks.with(WrongAnswer), marks.with(RightAnswer, WrongAnswer)
	gives := func(way answerkey.Way, among []int) int { return matching(d.key.Questions, answers, way, among) }
	givesAll := func(way answerkey.Way) bool { return gives(way, given) == len(given) }
	if len(wrong) == 0 || slices.ContainsFunc(d.key.Entries[student].Wrong, givesAll) {
		return nil
	}

	// The text may not print every answer, so most of them are enough.
	if slices.ContainsFunc(d.key.Published, func(way answerkey.Way) bool {
		return 2*gives(way, given) > len(given) && gives(way, wrong) >= min(2, len(d.key.Questions))
	}) {
		flags = append(flags, "the answers match the published lesson")
	}
	if len(marks.with(BlankAnswer, UnreadableAnswer, AmbiguousAnswer, TooFewDigits)) > len(given) {
		return flags // There are too few answers to tell a classmate's from chance.
	}
	var owners []string
	mistakes := marks.Mistakes(d.key)
	for _, h := range d.candidates(answers, given) {
		way, id := d.way(h), d.key.Entries[h.student].ID
		// One mistake, such as a leak that scores 1.0, can take two variants to the same answers.
		shared := len(way.Detours) > 0 && slices.Contains(mistakes, way.Detours[0])
		if givesAll(way) && !shared && !slices.Contains(owners, id) {
			owners = append(owners, id)
		}
	}
	const mostOwners = 2 // Answers that fit more variants than this are too common to mean anything.
	if 0 < len(owners) && len(owners) <= mostOwners {
		flags = append(flags, "the answers match the variant of "+strings.Join(owners, " or "))
	}
	return flags
}

// candidates returns those who share the rarest of the answers.
func (d *Detector) candidates(answers []answer.Answer, given []int) (fewest []holder) {
	first := true
	for _, i := range given {
		if q := d.key.Questions[i]; q.Kind == lessons.Decimal || q.Kind == lessons.Whole {
			if sharing := d.holders[i]()[snap(q, answers[i].Number.Value)]; first || len(sharing) < len(fewest) {
				fewest, first = sharing, false
			}
		}
	}
	return fewest
}

// Signature returns a text that is the same for two ways exactly when their answers, as asked, are the same.
func Signature(questions []lessons.Question, answers []golden.Value) string {
	var signature strings.Builder
	for i, q := range questions {
		signature.WriteString(Spell(q, answers[i]) + "\n")
	}
	return signature.String()
}
