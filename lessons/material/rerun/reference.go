package rerun

import (
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/lastbits"
	"github.com/coursecheck/coursecheck/mlref/sklearn"
)

// mostWaiting is how many recorded calls may wait for mlref before the notebook has to.
const mostWaiting = 64

// A secondOpinion has mlref recompute a notebook's scikit-learn calls, while the notebook runs on.
type secondOpinion struct {
	lessons.Reference
	calls      chan recorded
	departures chan []*lessons.Finding
}

type recorded struct {
	cell   int
	record []byte
}

func newSecondOpinion(n *Notebook) *secondOpinion {
	s := &secondOpinion{calls: make(chan recorded, mostWaiting), departures: make(chan []*lessons.Finding)}
	go func() { s.departures <- s.recompute(n) }()
	return s
}

func (s *secondOpinion) record(cell int, record []byte) { s.calls <- recorded{cell, record} }

// finish waits for the last call, and returns a finding for each function or method that departs.
func (s *secondOpinion) finish() []*lessons.Finding {
	close(s.calls)
	return <-s.departures
}

func (s *secondOpinion) recompute(n *Notebook) (departures []*lessons.Finding) {
	var replay sklearn.Replay
	first := map[string]*lessons.Finding{}
	for call := range s.calls {
		var opinion sklearn.Opinion
		lastbits.Exact(func() { opinion = replay.Check(call.record) })
		switch opinion.Verdict {
		case sklearn.Confirmed:
			s.Confirmed++
		case sklearn.Unsupported:
			s.Add(lessons.Reference{Unsupported: 1, Lacking: map[string]int{opinion.Cause: 1}})
		case sklearn.Departs:
			s.Departs++
			c := n.cells[slices.IndexFunc(n.cells, func(c *cell) bool { return c.Number == call.cell })]
			f := &lessons.Finding{File: n.Path, Line: c.fileLine(1), Cell: c.Number, Status: lessons.Departs}
			f.Message, f.Cause = opinion.Call+" differs from the reference", opinion.Cause
			if earlier := first[opinion.Call]; earlier != nil {
				earlier.Later = append(earlier.Later, f)
			} else {
				first[opinion.Call], departures = f, append(departures, f)
			}
		default:
			s.Unsettled++
		}
	}
	return departures
}
