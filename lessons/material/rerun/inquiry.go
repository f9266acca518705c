package rerun

import (
	"cmp"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/output"
	"github.com/coursecheck/coursecheck/mlref"
)

// How many reruns look for a value that moves. An accuracy on a small test set repeats by luck on about one run
// in three, so it escapes four reruns once in a hundred, and eight once in some thousands.
const (
	rerunsOnSuspicion = 4 // when the calls differ, but every output is as stored
	rerunsToExplain   = 8 // before an output is called stale, and to measure a spread
)

// An inquiry reruns a notebook to learn why its cells show what they do. It runs no more than the first
// execution gives reason for, so a notebook that is seeded, fits nothing and holds is run once.
type inquiry struct {
	*Notebook
	first  *execution
	checks []*check // for each executed cell

	// The reruns, by the condition that they vary.
	entropy, lastBits, ties, clock []*execution

	err atomic.Pointer[error]
}

// A check holds one cell to what it is expected to show.
type check struct {
	*executed                // in the first execution
	position  int            // among the cells
	expected  []output.Value // nil if nothing is
	golden    bool           // it is the golden that is expected, and the values are exact
	timed     bool           // some of its values are timings, and have been marked as unchecked
	changes   []output.Pair
	restored  []change // the defaults under which it is as expected
	nearer    []change // those under which it comes nearer, if none restore it
}

// newInquiry runs a job, and holds each cell to its stored outputs or, where those agree or are absent, to its golden.
func (n *Notebook) newInquiry(job kernel.Job, goldens golden.Files) (*inquiry, error) {
	first, err := n.execute(job)
	if err != nil {
		return nil, err
	}
	q := &inquiry{Notebook: n, first: first}
	for i, ran := range first.cells {
		c := &check{executed: ran, position: i}
		if c.hasStored {
			c.expected = append([]output.Value{}, c.stored...)
			c.compare()
		}
		at := slices.IndexFunc(goldens, func(f golden.File) bool { return f.Step == c.step() })
		if at >= 0 && !c.differs() {
			exact := &check{executed: ran.exactly(), position: i, golden: true, expected: valuesOf(goldens[at].Results)}
			if exact.compare(); exact.differs() || !c.hasStored {
				c = exact
			}
		}
		q.checks = append(q.checks, c)
	}
	return q, nil
}

// rerunAll reruns the notebook under several conditions at once, for the cells that pass a test, if any does.
func (q *inquiry) rerunAll(needed func(*check) bool, conditions ...kernel.Conditions) []*execution {
	wanted := mlref.Where(mlref.Map(q.checks, needed))
	if len(wanted) == 0 {
		return nil
	}
	reruns := make([]*execution, len(conditions))
	var running sync.WaitGroup
	for i := range conditions {
		running.Go(func() {
			var err error
			if reruns[i], err = q.execute(q.first.again(conditions[i], wanted)); err != nil {
				reruns[i] = &execution{}
				q.err.CompareAndSwap(nil, &err)
			}
		})
	}
	running.Wait()
	return reruns
}

// failure returns the first error that kept a rerun from being made.
func (q *inquiry) failure() error {
	if err := q.err.Load(); err != nil {
		return *err
	}
	return nil
}

// investigate makes the reruns.
func (q *inquiry) investigate() error {
	var running sync.WaitGroup
	running.Go(func() { q.entropy = q.rerunAll(q.follows(draws), kernel.Conditions{Entropy: 1, Clock: true}) })
	q.lastBits = q.rerunAll(q.follows(rounds), kernel.Conditions{LastBits: 1, Clock: true})
	running.Wait()

	q.findTimings()
	running.Go(q.redraw)
	running.Go(q.measureSpread)
	sorted := q.first.origins(func(s *statement) bool { return s.Sorts })
	q.ties = q.rerunAll(func(c *check) bool { return c.differs() && c.origin(sorted) != nil && !c.moves(q.entropy) },
		kernel.Conditions{Ties: kernel.ReversedTies}, kernel.Conditions{Ties: kernel.StableTies})
	running.Wait()

	q.tryDefaults()
	return q.failure()
}

func draws(s *statement) bool  { return s.Drew != "" }
func rounds(s *statement) bool { return s.Rounds }

// follows returns a test of whether a cell depends on a statement of some kind. Since we may have missed the
// link, a cell that differs passes if it merely comes after one.
func (q *inquiry) follows(kind func(*statement) bool) func(*check) bool {
	all, origins := q.first.all(), q.first.origins(kind)
	i := slices.IndexFunc(all, kind)
	return func(c *check) bool {
		return c.shows() && (c.origin(origins) != nil || i >= 0 && c.Number >= all[i].cell.Number && c.differs())
	}
}

// findTimings reruns with nothing changed but the clock. What moves then is a timing if it comes from a reading
// of the clock, and otherwise has a source of chance that we cannot see.
func (q *inquiry) findTimings() {
	timed, drawn := q.first.origins(readsClock), q.first.origins(draws)
	wasRerun, wasRedrawn := q.follows(rounds), q.follows(draws)
	q.clock = q.rerunAll(func(c *check) bool {
		switch isTimed := c.origin(timed) != nil; {
		case c.moves(q.entropy):
			return isTimed || c.origin(drawn) == nil
		case c.moves(q.lastBits):
			return true
		case wasRerun(c) && q.lastBits != nil || wasRedrawn(c) && q.entropy != nil:
			return false // it stood still while the clock jumped
		default:
			return c.differs() || isTimed && (c.expected == nil || c.golden) && c.shows()
		}
	}, kernel.Conditions{Clock: true})

	for _, c := range q.checks {
		if c.timed = c.origin(timed) != nil && c.moves(q.clock); !c.timed {
			continue
		}
		moved := c.moved(q.clock)
		for i := range c.values {
			// A table's text would only repeat the timings of its HTML, in another layout.
			if v := &c.values[i]; moved[v] != nil || v.Form == output.TableText {
				v.Kind = output.Unchecked
			}
		}
		c.compare()
	}
}

// These are the clocks that the kernel cannot watch.
var clockName = regexp.MustCompile(`now\(|today\(|monotonic|_ns\(|timeit|default_timer|[sc]time\(`)

func readsClock(s *statement) bool {
	return s.ReadClock || clockName.MatchString(s.Code)
}

// redraw tries more entropy while a cell that depends on an unseeded draw may have repeated by luck.
func (q *inquiry) redraw() {
	afterAnyDraw := q.follows(draws)
	for len(q.entropy) > 0 && len(q.entropy) < rerunsToExplain {
		drawn, seen := q.effectiveDraws(), map[*statement]bool{}
		for _, c := range q.checks {
			seen[c.origin(drawn)] = seen[c.origin(drawn)] || c.moves(q.entropy)
		}
		more := q.rerunAll(func(c *check) bool {
			switch early := len(q.entropy) < rerunsOnSuspicion; {
			case !c.shows() || c.moves(q.entropy):
				return false
			case c.origin(drawn) == nil: // the call itself may have repeated by luck
				return early && c.differs() && afterAnyDraw(c)
			default:
				return c.differs() || early && !seen[c.origin(drawn)]
			}
		}, kernel.Conditions{Entropy: uint32(1 + len(q.entropy))})
		if more == nil {
			return
		}
		q.entropy = append(q.entropy, more...)
	}
}

// effectiveDraws maps statements to the unseeded draw that they depend on. Some estimators draw a seed and make
// no use of it, so a draw by scikit-learn only counts if the call's result was seen to change.
func (q *inquiry) effectiveDraws() map[*statement]*statement {
	changed := q.callsChanged(q.entropy)
	return q.first.origins(func(s *statement) bool {
		bySklearn := slices.ContainsFunc(s.Calls, func(call kernel.Call) bool { return call.Name == s.Drew })
		return draws(s) && (!bySklearn || changed[s] != "")
	})
}

// measureSpread tries more last bits if the first try moved an output, or moved a fit that an output depends on.
func (q *inquiry) measureSpread() {
	changed := q.callsChanged(q.lastBits)
	shaky := q.first.origins(func(s *statement) bool { return s.Rounds && changed[s] != "" })
	var more []kernel.Conditions
	for way := 2; way <= rerunsToExplain; way++ {
		more = append(more, kernel.Conditions{LastBits: way})
	}
	q.lastBits = append(q.lastBits, q.rerunAll(func(c *check) bool {
		return c.shows() && (c.origin(shaky) != nil || c.moves(q.lastBits)) && !c.moves(q.clock)
	}, more...)...)
}

// callsChanged returns, for each statement of the first execution, its first call that gave something else in a rerun.
func (q *inquiry) callsChanged(reruns []*execution) map[*statement]string {
	changed := map[*statement]string{}
	all := q.first.all()
	for _, rerun := range reruns {
		for i, other := range rerun.all() {
			for j := 0; i < len(all) && j < min(len(all[i].Calls), len(other.Calls)); j++ {
				if !all[i].Calls[j].Output.Same(other.Calls[j].Output) {
					changed[all[i]] = cmp.Or(changed[all[i]], other.Calls[j].Name)
				}
			}
		}
	}
	return changed
}

func (c *check) compare() {
	if c.expected != nil && !c.ignored {
		c.changes = output.Compare(c.expected, c.values)
	}
}

func (c *check) differs() bool { return len(c.changes) > 0 }

// in returns the cell as a rerun showed it, or nil if the rerun did not get through it in the same way.
func (c *check) in(rerun *execution) *executed {
	if c.position >= len(rerun.cells) || len(rerun.cells[c.position].failed()) > len(c.failed()) {
		return nil
	}
	if c.golden {
		return rerun.cells[c.position].exactly()
	}
	return rerun.cells[c.position]
}

// moved returns the other values that the reruns showed in the place of each of the cell's. A nil value is one
// that came or went.
func (c *check) moved(reruns []*execution) map[*output.Value][]*output.Value {
	moved := map[*output.Value][]*output.Value{}
	for _, rerun := range reruns {
		if other := c.in(rerun); other != nil && !c.ignored {
			for _, p := range output.Compare(c.values, other.values) {
				if p.Stored != nil || !c.timed { // a longer timing may be printed in more parts
					moved[p.Stored] = append(moved[p.Stored], p.Computed)
				}
			}
		}
	}
	return moved
}

func (c *check) moves(reruns []*execution) bool { return len(c.moved(reruns)) > 0 }
