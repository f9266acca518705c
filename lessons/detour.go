package lessons

import (
	"fmt"
	"reflect"
	"slices"
)

// A Detour is a named way to depart from the analysis. Either it is a [Change] to one of the analysis's choices, or
// the analysis asks [Run.Takes] where the detour parts from it.
type Detour struct {
	Name     string
	Feedback string // what was done and how to fix it, with no answer in it

	// change is given a pointer to each choice, and reports whether it is of a type that the detour changes.
	change func(choice any) bool
}

// Change defines a detour as a change to every choice of type C that the analysis passes through [Choose]. The
// choice is a shallow copy, so replace its slices and maps rather than writing to them.
func Change[C any](name, feedback string, change func(choice *C)) *Detour {
	return &Detour{name, feedback, on(change)}
}

// either defines a detour that changes several types of choice.
func either(name, feedback string, changes ...func(choice any) bool) *Detour {
	return &Detour{name, feedback, func(choice any) bool {
		return slices.ContainsFunc(changes, func(change func(any) bool) bool { return change(choice) })
	}}
}

func on[C any](change func(choice *C)) func(choice any) bool {
	return func(choice any) bool {
		c, applies := choice.(*C)
		if applies {
			change(c)
		}
		return applies
	}
}

// Preview is a detour that any exercise may take, to leave out the questions that cost most to answer. Screening tries
// it first, and so throws most unfit variants away cheaply. It must change none of the other answers.
var Preview = &Detour{Name: "preview"}

// A way is the part of a [Run] that only an exercise uses.
type way struct {
	detours []*Detour
	unfit   []string
	slips   []*Detour // the common slips that would change one of the choices so far

	changed string            // the addresses of the detours that have changed a choice so far
	shared  map[[2]string]any // what all the ways have computed on this variant; nil in a lesson's own run
}

// Takes reports whether this run follows a detour. A lesson's own run takes none.
func (r *Run) Takes(detour *Detour) bool { return slices.Contains(r.detours, detour) }

// Choose returns a choice of the analysis, as this run's detours change it. A choice is any value: the settings of a
// split or a model, or a type of the lesson's own. The common slips that change it join the exercise's detours.
func Choose[C any](r *Run, choice C) C {
	if r.isRightWay() {
		for _, slip := range commonSlips {
			if slipped := choice; slip.change(&slipped) && !reflect.DeepEqual(slipped, choice) {
				r.slips = append(r.slips, slip)
			}
		}
	}
	for _, detour := range r.detours {
		if detour.change != nil && detour.change(&choice) {
			r.changed += fmt.Sprintf("%p ", detour)
		}
	}
	return choice
}

// isRightWay reports whether the run solves an exercise, and by the sheet.
func (w *way) isRightWay() bool {
	return w.shared != nil && !slices.ContainsFunc(w.detours, func(d *Detour) bool { return d != Preview })
}

// Shared computes a costly step once for all the ways through an exercise that agree up to it. Every choice that the
// step depends on must be made before the call, and nothing may change its result. The name must be unique in a run.
func Shared[T any](r *Run, name string, compute func() T) T {
	if r.shared == nil {
		return compute()
	}
	key := [2]string{name, r.changed}
	for _, detour := range r.detours {
		if detour.change == nil && detour != Preview { // Takes may have been asked about it anywhere.
			key[1] += fmt.Sprintf("%p ", detour)
		}
	}
	if _, known := r.shared[key]; !known {
		r.shared[key] = compute()
	}
	return r.shared[key].(T)
}

// Require marks the variant as unfit to hand out unless a condition holds: the point of the exercise shows on it, or
// no prediction lies at a threshold.
func (r *Run) Require(holds bool, condition string) {
	if !holds {
		r.unfit = append(r.unfit, condition)
	}
}
