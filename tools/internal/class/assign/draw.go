package assign

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/parallel"
)

// maxDraws lets a class of 10,000 through an exercise on which one variant in 50 is fit.
const maxDraws = 1000

var errCoincides = errors.New("the answers coincide with a classmate's or the lesson's")

// A dealer finds each student a fit variant. What a student gets depends only
// on the secret, the id and those who come earlier, never on the schedule.
type dealer struct {
	exercise *lessons.Exercise
	key      *answerkey.Key
	taken    map[string]bool // the signatures of all honest answers so far

	mu      sync.Mutex
	redraws map[string]int // by cause
}

func newDealer(e *lessons.Exercise, key *answerkey.Key) *dealer {
	d := &dealer{exercise: e, key: key, taken: map[string]bool{}, redraws: map[string]int{}}
	d.take(key.Published)
	for _, entry := range key.Entries {
		d.take(entry.Honest)
	}
	return d
}

func (d *dealer) take(ways []answerkey.Way) {
	for _, way := range ways {
		d.taken[grade.Signature(d.key.Questions, way.Answers)] = true
	}
}

func (d *dealer) coincides(ways []answerkey.Way) bool {
	return slices.ContainsFunc(ways, func(way answerkey.Way) bool { return d.taken[grade.Signature(d.key.Questions, way.Answers)] })
}

// variant draws an entry's variant. The seed and random_state are separate
// parts of a keyed hash, so knowing one tells nothing of the other.
func (d *dealer) variant(entry *answerkey.Entry) (v lessons.Variant, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("drawing a variant of %s: %v", d.exercise.Name, cause)
		}
	}()
	hash := hmac.New(sha256.New, []byte(d.key.Secret))
	fmt.Fprintf(hash, "%d %s", entry.Draw, entry.ID)
	sum := hash.Sum(nil)
	return d.exercise.Draw(binary.BigEndian.Uint64(sum), binary.BigEndian.Uint32(sum[8:])), nil
}

// deal fills in new entries, and calls done as each is first settled.
func (d *dealer) deal(entries []answerkey.Entry, done func()) error {
	err := parallel.For(context.Background(), len(entries), func(ctx context.Context, i int) error {
		defer done()
		return d.drawFit(ctx, &entries[i])
	})
	for i := 0; i < len(entries) && err == nil; i++ {
		if entry := &entries[i]; d.coincides(entry.Honest) { // with one dealt at the same time
			err = d.drawFit(context.Background(), entry)
		}
		d.take(entries[i].Honest)
	}
	return err
}

// drawFit moves an entry on to its first draw that passes screening.
func (d *dealer) drawFit(ctx context.Context, entry *answerkey.Entry) error {
	for ; entry.Draw < maxDraws && ctx.Err() == nil; entry.Draw++ {
		v, err := d.variant(entry)
		var fit answerkey.Entry
		if err == nil {
			fit, err = screen(d.exercise, v)
		}
		if err == nil && d.coincides(fit.Honest) {
			err = errCoincides
		}
		if err == nil {
			entry.Honest, entry.Wrong, entry.Steps = fit.Honest, fit.Wrong, fit.Steps
			return nil
		}
		d.mu.Lock()
		d.redraws[err.Error()]++
		d.mu.Unlock()
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("exercise %s gave %s no fit variant in %d draws; the commonest cause: %s", d.exercise.Name, entry.ID, maxDraws, d.causes()[0].Cause)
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
