package assign

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
)

const (
	// maxDraws lets a class of 10,000 through an exercise on which one variant in 50 is fit.
	maxDraws = 1000
	// commonShare is how much of a class may have the same answer to a question, so that guessing it fails for most.
	commonShare = 0.4
	// patience is how often one student is redrawn for a common answer. Some questions have too few answers to avoid it.
	patience = 20
)

// A dealer finds each student a fit variant. What a student gets depends only on the secret and the roster, never on
// the schedule.
type dealer struct {
	exercise *lessons.Exercise
	key      *answerkey.Key
	taken    map[string]bool   // the signatures of all honest answers so far
	holders  map[[2]string]int // how many students have each answer, by question and spelling
	students int

	mu      sync.Mutex
	redraws map[string]int // by cause
}

// A hand is a student who is being dealt a variant.
type hand struct {
	*answerkey.Entry
	ruledOut []*lessons.Detour // those that change one of their answers
	common   int               // how many of their draws had a common answer
}

func newDealer(e *lessons.Exercise, key *answerkey.Key) *dealer {
	d := &dealer{exercise: e, key: key, taken: map[string]bool{}, holders: map[[2]string]int{}, redraws: map[string]int{}}
	d.take(key.Published)
	for i := range key.Entries {
		d.admit(&key.Entries[i])
	}
	d.students = len(key.Entries)
	return d
}

func (d *dealer) take(ways []answerkey.Way) {
	for _, way := range ways {
		d.taken[grade.Signature(d.key.Questions, way.Answers)] = true
	}
}

// admit counts an entry's answers among the class's.
func (d *dealer) admit(entry *answerkey.Entry) {
	d.take(entry.Honest)
	for i, q := range d.key.Questions {
		d.holders[[2]string{q.Name, grade.Spell(q, entry.Honest[0].Answers[i])}]++
	}
}

// checkAgainstClass returns the reason, if any, that those admitted so far rule out a student's honest ways.
func (d *dealer) checkAgainstClass(h *hand) error {
	for _, way := range h.Honest {
		if d.taken[grade.Signature(d.key.Questions, way.Answers)] {
			return errors.New("the answers coincide with a classmate's or the lesson's")
		}
	}
	for i, q := range d.exercise.Questions {
		most := commonShare * float64(d.students)
		if q.Kind == lessons.YesOrNo {
			most = float64(d.students) / 2
		}
		holders := d.holders[[2]string{q.Name, grade.Spell(q, h.Honest[0].Answers[i])}]
		if q.Kind != lessons.Written && !q.Constant && float64(holders) >= most && h.common < patience {
			h.common++
			return fmt.Errorf("too many classmates have the same %s", q.Name)
		}
	}
	return nil
}

// variant draws an entry's variant. The seed and random_state are separate
// parts of a keyed hash, so knowing one tells nothing of the other.
func (d *dealer) variant(entry *answerkey.Entry) (v lessons.Variant, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			err = fmt.Errorf("drawing a variant of %s: %w", d.exercise.Name, cause)
		default:
			err = fmt.Errorf("drawing a variant of %s: %v", d.exercise.Name, cause)
		}
	}()
	hash := hmac.New(sha256.New, []byte(d.key.Secret))
	fmt.Fprintf(hash, "%d %s", entry.Draw, entry.ID)
	sum := hash.Sum(nil)
	return d.exercise.Draw(binary.BigEndian.Uint64(sum), binary.BigEndian.Uint32(sum[8:])), nil
}

// deal fills in new entries, and calls done once for each. It goes in rounds: all who wait draw side by side, and are
// then admitted in order, unless someone admitted before them rules their variant out.
func (d *dealer) deal(entries []answerkey.Entry, done func()) error {
	d.students += len(entries)
	waiting := mlref.Map(mlref.Range(len(entries)), func(i int) *hand { return &hand{Entry: &entries[i]} })
	for len(waiting) > 0 {
		err := parallel.For(context.Background(), len(waiting), func(ctx context.Context, i int) error {
			defer done()
			return d.drawFit(ctx, waiting[i])
		})
		if err != nil {
			return err
		}
		var refused []*hand
		for _, h := range waiting {
			if err := d.checkAgainstClass(h); err != nil {
				d.redraws[err.Error()]++
				h.Draw++
				refused = append(refused, h)
				continue
			}
			d.admit(h.Entry)
			d.describe(answerkey.Alternative, d.exercise.Alternatives)
			d.describe(answerkey.Mistake, d.exercise.Mistakes)
			d.describe(answerkey.RuledOut, h.ruledOut)
		}
		waiting, done = refused, func() {}
	}
	return nil
}

// describe adds to the key those of the detours that it lacks.
func (d *dealer) describe(kind answerkey.Kind, detours []*lessons.Detour) {
	for _, detour := range detours {
		if !slices.ContainsFunc(d.key.Detours, func(known answerkey.Detour) bool { return known.Name == detour.Name }) {
			d.key.Detours = append(d.key.Detours, answerkey.Detour{Name: detour.Name, Kind: kind, Feedback: detour.Feedback})
		}
	}
}

// drawFit moves a student on to their first draw that passes screening.
func (d *dealer) drawFit(ctx context.Context, h *hand) error {
	for ; h.Draw < maxDraws && ctx.Err() == nil; h.Draw++ {
		err := d.screen(h)
		if err == nil || errors.Is(err, lessons.ErrCannotSolve) {
			return err
		}
		d.mu.Lock()
		d.redraws[err.Error()]++
		d.mu.Unlock()
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("exercise %s gave %s no fit variant in %d draws; the commonest cause: %s",
		d.exercise.Name, h.ID, maxDraws, d.causes()[0].Cause)
}

// screen fills in a student's part of the key from their present draw, or returns the reason that it is unfit.
func (d *dealer) screen(h *hand) error {
	v, err := d.variant(h.Entry)
	if err != nil {
		return err
	}
	s := newScreening(d.exercise, v)
	if h.Honest, err = s.honestWays(); err != nil {
		return err
	}
	if err := d.checkAgainstClass(h); err != nil {
		return err
	}
	if h.Wrong, err = s.wrongWays(h.Honest); err != nil {
		return err
	}
	h.ruledOut = slices.DeleteFunc(s.ruledOut(), func(choice *lessons.Detour) bool {
		return !slices.ContainsFunc(h.Wrong, func(way answerkey.Way) bool { return way.Detours[0] == choice.Name })
	})
	h.Steps, err = json.Marshal(s.solve(false).Results)
	return err
}

// A Redraw counts the variants that were thrown away for one cause.
type Redraw struct {
	Cause string `json:"cause"`
	Count int    `json:"count"`
}

// causes lists the commonest first.
func (d *dealer) causes() []Redraw {
	d.mu.Lock()
	defer d.mu.Unlock()
	causes := []Redraw{}
	for _, cause := range slices.Sorted(maps.Keys(d.redraws)) {
		causes = append(causes, Redraw{cause, d.redraws[cause]})
	}
	slices.SortStableFunc(causes, func(a, b Redraw) int { return b.Count - a.Count })
	return causes
}
