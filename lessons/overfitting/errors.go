package overfitting

import (
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/metrics"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A trial is one polynomial with its two errors: on the listings that it was
// fitted to, and on others.
type trial struct {
	polynomial
	train, test float64
}

func try(r *lessons.Run, degree int, train, heldOut sample) trial {
	p := fit(train, degree)
	return trial{p, measure(r, train, p), measure(r, heldOut, p)}
}

type errorMetric func(truth, predicted []float64) float64

func measure(r *lessons.Run, s sample, p polynomial) float64 {
	return lessons.Choose(r, errorMetric(metrics.RMSE))(s.prices, p.predict(s.years))
}

func (t trial) gap() float64 { return t.test - t.train }

// A series is trials under their keys: degrees, or sizes of the training sample.
type series struct {
	keys   []int
	trials []trial
}

func byDegree(r *lessons.Run, highest int, train, heldOut sample) series {
	degrees := mlref.Range(highest + 1)[1:]
	return series{degrees, mlref.Map(degrees, func(degree int) trial { return try(r, degree, train, heldOut) })}
}

func bySize(r *lessons.Run, degree int, samples []sample, test sample) series {
	return series{
		mlref.Map(samples, func(s sample) int { return len(s.years) }),
		mlref.Map(samples, func(s sample) trial { return try(r, degree, s, test) }),
	}
}

func (s series) record(r *lessons.Run, name, key string) series {
	table := r.Table(name, key, "train", "test", "gap")
	for i, t := range s.trials {
		table.Add(s.keys[i], t.train, t.test, t.gap())
		if tolerance, needed := t.tolerance(s.keys[i]); needed {
			table.Loosen(tolerance)
		}
	}
	return s
}

func (s series) trainErrors() []float64 {
	return mlref.Map(s.trials, func(t trial) float64 { return t.train })
}

func (s series) testErrors() []float64 {
	return mlref.Map(s.trials, func(t trial) float64 { return t.test })
}

// A criterion gives the errors by which trials are compared.
type criterion func(series) []float64

// best returns the position of the trial with the least held-out error. The text compares errors in whole hryvnias,
// and takes the first of equals.
func (s series) best(r *lessons.Run) int {
	errors := lessons.Choose(r, criterion(series.testErrors))(s)
	i := stats.ArgMin(stats.RoundAll(errors, 0))
	r.Require(stats.Sort(errors)[1] > errors[i]+1, "one degree is clearly the best")
	return i
}

func (s series) bestKey(r *lessons.Run) int { return s.keys[s.best(r)] }

// closedGap is the gap, in hryvnias, under which the homework takes the two curves to have met.
const closedGap = 150

// closesAt returns the size from which on the gap stays under closedGap, or nil
// if the largest has not got there.
func (s series) closesAt() (size any) {
	for i := len(s.trials) - 1; i >= 0 && s.trials[i].gap() < closedGap; i-- {
		size = s.keys[i]
	}
	return size
}
