package sklearn

import (
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coursecheck/coursecheck/mlref"
)

const (
	// Numbers agree if they differ by no more than this; see gap. It lies below the six digits that
	// pandas prints, and above the 1e-8 that scikit-learn loses by expanding a squared distance.
	tolerance = 1e-6
	// scikit-learn computes in float32 what it is given in float32, and keeps about this much.
	singleTolerance = 1e-3

	// A tie between two outcomes survives this many changes of the last bits once in 256 times.
	probes = 8
	// A probe moves the answer "as far" if it comes within this factor of the disagreement,
	// since rounding that is magnified varies that much from one probe to the next.
	probeFactor = 10

	// mlref gives up after this allowance and a multiple of scikit-learn's time, which leaves
	// room for the probes, since mlref is usually several times as fast.
	patience     = 5 * time.Second
	timeMultiple = 4
)

// A run is one computation of a call.
type run struct {
	*record
	*notes
	models    map[int]kept
	probe     uint64 // which change to make to the last bits of the input, or 0 for none
	seedShift uint32 // is added to any seed that the call did not give
}

// notes are what a computation meets that could explain a disagreement. Folds take them in parallel.
type notes struct {
	sync.Mutex
	isUnseeded bool            // a step that may draw random numbers was given no seed
	doubt      *Opinion        // on the fit of a model that the call uses, unless it was confirmed
	ties       []func() string // each describes an exact tie, or returns "" if there is none
	stopped    atomic.Bool     // the time is up
}

func newRun(c *record) *run { return &run{record: c, notes: new(notes)} }

func (n *notes) noteTie(tie func() string) { n.note(func() { n.ties = append(n.ties, tie) }) }

func (n *notes) note(change func()) {
	n.Lock()
	defer n.Unlock()
	change()
}

// judgeInTime gives up on a slow call. Its work stops at the end of the fit that is under way.
func (r *run) judgeInTime() (Opinion, *model) {
	done := make(chan kept, 1)
	go func() {
		var fitted *model
		opinion := guarded(func() (opinion Opinion) {
			opinion, fitted = r.judge()
			return opinion
		})
		done <- kept{fitted, opinion}
	}()
	select {
	case outcome := <-done:
		return outcome.fit, outcome.model
	case <-time.After(patience + time.Duration(timeMultiple*r.Seconds*float64(time.Second))):
		r.stopped.Store(true)
		return Opinion{Verdict: Unsupported, Cause: "mlref took too long"}, nil
	}
}

func (r *run) judge() (Opinion, *model) {
	result, fitted := r.compute()
	differs := disagreement(result, fitted, r.Result, r.Fitted)
	movement := func(again run) float64 {
		otherResult, otherFitted := again.compute()
		return disagreement(result, fitted, otherResult, otherFitted).size
	}
	reseeded, shaken := *r, *r
	reseeded.seedShift = 1
	switch {
	case differs.size <= tolerance || r.single && differs.size <= singleTolerance:
		return Opinion{Verdict: Confirmed}, fitted
	case r.doubt != nil:
		return *r.doubt, fitted
	case r.isUnseeded && !r.drawsAlone() && movement(reseeded) > 0:
		return noSeed, nil
	}
	for _, tie := range r.ties {
		if cause := tie(); cause != "" {
			return Opinion{Verdict: Unstable, Cause: cause}, fitted
		}
	}
	for shaken.probe = 1; shaken.probe <= probes; shaken.probe++ {
		if movement(shaken)*probeFactor >= min(differs.size, 1) {
			cause := differs.String() + ", and moves as far with the last bits of the input"
			return Opinion{Verdict: Unstable, Cause: cause}, fitted
		}
	}
	return Opinion{Verdict: Departs, Cause: differs.String() + changedDefaults(r.Owner, r.Arguments)}, fitted
}

// drawsAlone reports whether the global stream was just seeded and the call has no parts that could share it.
func (r *run) drawsAlone() bool {
	return r.Seed != nil && len(objectsIn([]any{r.Owner})) <= 1 && len(objectsIn([]any{r.Arguments})) == 1
}

// disagreement compares what a call returned and what it learnt.
func disagreement(result any, fitted *model, otherResult, otherFitted any) difference {
	differs := compare("the result", result, otherResult)
	if fitted != nil {
		if learnt := compare("", fitted, otherFitted); learnt.size >= differs.size {
			return learnt
		}
	}
	return differs
}

// compute returns mlref's result, and the model if the call fits one.
func (r *run) compute() (result any, fitted *model) {
	arguments := as[*object](r.Arguments)
	if r.Method == "" {
		o := r.options(arguments)
		if o.entry.call == nil {
			refuse("%s", short(r.Name))
		}
		return o.entry.call(o), nil
	}
	return r.method(as[*object](r.Owner), arguments)
}

// shaken returns the numbers as they are or, in a probe, with their last bits changed.
func (r *run) shaken(numbers []float64) []float64 {
	if r.probe == 0 {
		return numbers
	}
	lastBit := 0x1p-52
	if r.single {
		lastBit = 0x1p-21 // two bits more, since scikit-learn rounds each of its steps to float32 too
	}
	stream := rand.New(rand.NewPCG(r.probe, uint64(len(numbers))))
	return mlref.Map(numbers, func(v float64) float64 { return v * (1 + lastBit*math.Floor(3*stream.Float64()-1)) })
}

// matrix returns samples for mlref, shaken in a probe.
func (r *run) matrix(d *data) *mlref.Matrix {
	x := d.matrix()
	if s := x.Sparse(); s != nil {
		return mlref.NewSparse(x.Width(), &mlref.Sparse{Starts: s.Starts, Columns: s.Columns, Values: r.shaken(s.Values)})
	}
	return mlref.NewMatrix(x.Len(), x.Width(), r.shaken(x.Data()))
}
