package lessons

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
)

const (
	// rerunsForSpread is how often a lesson is rerun with other last bits. A tie of two escapes once in 65,000.
	rerunsForSpread = 16
	// An exercise is tried on this many fit variants, out of at most drawsForVariants, and twice on each.
	variantsToVary, drawsForVariants = 8, 100

	// Remedy is the advice for a value that moves with the last bits.
	Remedy = "scale the features or let the solver converge, and drop candidates that tie"
)

// FarOutside reports whether a printed value lies more than three widths beyond the spread of some reruns. A few
// reruns see only a part of the whole range.
func FarOutside(printed, least, greatest float64) bool {
	return max(least-printed, printed-greatest) > 3*(greatest-least)
}

// reruns returns the lesson's results with other last bits in every fit.
func (l *Lesson) reruns(settings Settings) (all []golden.Results) {
	for seed := range uint64(rerunsForSpread) {
		r, err := &Run{settings: settings, varied: true}, error(nil)
		if !lastbits.Vary(seed, func() { err = r.execute(l.Name, l.Analyse) }) {
			break
		}
		if err == nil {
			all = append(all, r.results)
		}
	}
	return all
}

// Instability says how a figure's result moves with the last bits of the arithmetic, if that could explain what the
// text prints, and is otherwise empty. Its first call reruns the lesson, so ask only about a figure that seems wrong.
func (o *Outcome) Instability(f Figure) string {
	own, _, err := o.Results.Lookup(f.Ref)
	if err != nil || o.reruns == nil || f.Fault != "" || f.checkShape(o.Results) != nil {
		return ""
	}
	values := []golden.Value{own}
	for _, results := range o.reruns() {
		if value, _, err := results.Lookup(f.Ref); err == nil && !value.IsNull() {
			values = append(values, value)
		}
	}
	spread := f.spread(values)
	if spread == "" {
		return ""
	}
	return fmt.Sprintf("reruns with other last bits give %s, so machines will disagree; %s", spread, Remedy)
}

// spread describes the range of some values, unless they are all one or the figure lies far outside it.
func (f Figure) spread(values []golden.Value) string {
	if _, isNumber := values[0].Number(); !isNumber || f.Number == nil {
		labels, _ := mlref.Unique(mlref.Map(values, golden.Value.String))
		if len(labels) == 1 {
			return ""
		}
		return labels[0] + " or " + labels[1]
	}
	numbers := mlref.Map(values, func(v golden.Value) float64 { n, _ := v.Number(); return n })
	least, greatest := slices.Min(numbers), slices.Max(numbers)
	// Of the numbers that are printed with the figure's digits, this one is the nearest to the spread.
	nearest := min(max(least, f.Number.Value()-f.Number.Unit()/2), f.Number.Value()+f.Number.Unit()/2)
	if least == greatest || FarOutside(nearest, least, greatest) {
		return ""
	}
	return fmt.Sprintf("%s to %s", f.Number.Reprint(least), f.Number.Reprint(greatest))
}

// CheckStable refuses an exercise with an answer that moves with the last bits of the arithmetic, since students
// would be marked by their processor. It tries the same few variants on every call.
func (e *Exercise) CheckStable() error {
	var variants []Variant
	var exact []golden.Results
	for seed := uint32(0); seed < drawsForVariants && len(variants) < variantsToVary; seed++ {
		v := e.Draw(uint64(seed), seed)
		if solution, err := e.Answer(v); err == nil && solution.Unfit == nil {
			variants, exact = append(variants, v), append(exact, solution.Results)
		}
	}
	errs := make([]error, len(variants))
	for seed := range uint64(2) {
		fitted := lastbits.Vary(seed, func() {
			var solving sync.WaitGroup
			for i, v := range variants {
				solving.Go(func() { errs[i] = e.checkVaried(v, exact[i]) })
			}
			solving.Wait()
		})
		if err := cmp.Or(errs...); err != nil || !fitted {
			return err
		}
	}
	return nil
}

func (e *Exercise) checkVaried(v Variant, exact golden.Results) error {
	r := &Run{varied: true}
	if err := r.execute("exercise "+e.Name, func(r *Run) { e.Solve(r, v) }); err != nil {
		return fmt.Errorf("with other last bits in its fits, %w", err)
	}
	for _, q := range e.Questions {
		was, _ := exact.Find(q.Name)
		is, _ := r.results.Find(q.Name)
		a, _ := was.Value.Number()
		b, _ := is.Value.Number()
		// A tenth of the last digit would change one answer in ten. Screening keeps clear of the declared noise.
		moved := math.Abs(a-b) > max(math.Pow10(-q.Decimals)/10, q.Noise)
		if moved || q.Kind != Decimal && was.Value.String() != is.Value.String() {
			return fmt.Errorf("exercise %s cannot be marked fairly: %s is %s, or %s with other last bits in the "+
				"arithmetic, so students' machines will disagree; %s", e.Name, q.Name, was.Value, is.Value, Remedy)
		}
	}
	return nil
}
