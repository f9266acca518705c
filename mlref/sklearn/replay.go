// Package sklearn is the one table from Python's names and options to mlref.
//
// A [Replay] gives a second opinion on the scikit-learn calls of a running
// notebook: record.py copies each call, and mlref computes it again from the
// same input. [Counterparts] lists the table, and [Refuses] knows the options
// that mlref lacks. An option is refused by name, and never ignored. One that
// is left at its default means the default of the reference release, whatever
// release is installed.
//
// Inside the package, a call that mlref cannot follow ends in a panic with a
// refusal, which the exported functions turn into a verdict.
package sklearn

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"runtime"
	"strings"
)

// Python holds the modules that run in the notebook's interpreter.
//
//go:embed *.py
var Python embed.FS

// A Verdict is what mlref makes of a call.
type Verdict string

// The verdicts. Only Departs says that the two implementations disagree.
const (
	Confirmed   Verdict = "confirmed"
	Departs     Verdict = "departs"
	Unsupported Verdict = "unsupported"
	Unseeded    Verdict = "unseeded" // it draws from a stream that has no seed of its own
	Unstable    Verdict = "unstable" // mlref's own answer moves as far with the last bits of the input
)

// An Opinion is the verdict on one call.
type Opinion struct {
	Call    string // such as "KMeans.fit"
	Verdict Verdict
	Cause   string // of any verdict but Confirmed
}

// A Replay follows one run of a notebook, and keeps the models that it fits.
// The zero value is ready to use. It is not safe for concurrent use.
type Replay struct {
	models map[int]kept
}

// kept is mlref's counterpart of a Python model, if it has one, and the opinion on its fit.
type kept struct {
	model *model
	fit   Opinion
}

// Check gives the opinion on a record of record.py. It needs the records of a
// run in their order, and never panics.
func (r *Replay) Check(text []byte) Opinion {
	var c *record
	if opinion := guarded(func() Opinion { c = parse(text); return Opinion{} }); c == nil {
		return opinion
	}
	this := newRun(c)
	var fitted *model
	opinion := guarded(func() (opinion Opinion) {
		if c.Refused != "" {
			refuse("%s", c.Refused)
		}
		c.decode()
		this.models = r.modelsIn(c.Owner, c.Arguments)
		opinion, fitted = this.judgeInTime()
		return opinion
	})
	opinion.Call = strings.TrimSuffix(short(c.Name)+"."+c.Method, ".")
	if r.models == nil {
		r.models = map[int]kept{}
	}
	for _, id := range c.Changed {
		r.models[id] = kept{fit: opinion}
	}
	if fitted != nil {
		r.keep(fitted, c.Fitted, opinion)
	}
	return opinion
}

// keep files a model, and the models inside it, under the ids of their Python counterparts.
func (r *Replay) keep(m *model, python any, fit Opinion) {
	if o, ok := python.(*object); ok {
		r.models[o.id] = kept{m, fit}
		for name, part := range m.parts {
			r.keep(part, o.given[name], fit)
		}
	}
}

// modelsIn returns the kept models that the values refer to.
func (r *Replay) modelsIn(values ...any) map[int]kept {
	found := map[int]kept{}
	for _, o := range objectsIn(values) {
		if k, ok := r.models[o.id]; ok {
			found[o.id] = k
		}
	}
	return found
}

var noSeed = Opinion{Verdict: Unseeded, Cause: "it has no random_state, and draws from a shared stream"}

// A noMethod is a method that mlref's model lacks, such as "OneHotEncoder.inverse_transform".
type noMethod string

func (m noMethod) Error() string { return string(m) }
func (noMethod) Unwrap() error   { return errors.ErrUnsupported }

// refuse ends a call as unsupported.
func refuse(format string, arguments ...any) {
	panic(Opinion{Verdict: Unsupported, Cause: cmp.Or(fmt.Sprintf(format, arguments...), "a damaged record")})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// guarded turns a refusal, an error of mlref or a fault of this package into an opinion.
func guarded(work func() Opinion) (opinion Opinion) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case Opinion:
			opinion = cause
		case runtime.Error:
			opinion = Opinion{Verdict: Unsupported, Cause: "a fault in mlref: " + cause.Error()}
		case noMethod:
			opinion = Opinion{Verdict: Unsupported, Cause: cause.Error()}
		default:
			opinion = Opinion{Verdict: Unsupported, Cause: fmt.Sprint("mlref refuses it: ", cause)}
		}
	}()
	return work()
}

// short returns a dotted name without its modules.
func short(name string) string { return name[strings.LastIndex(name, ".")+1:] }
