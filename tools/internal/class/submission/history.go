package submission

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
)

// A History is all that one student or group handed in, oldest first: by time where the times tell, and otherwise in
// the order of the sources.
type History []Submission

// SortByTime orders the submissions that have a time among themselves, and leaves the others in their places.
func (h History) SortByTime() {
	timed := slices.DeleteFunc(slices.Clone(h), func(s Submission) bool { return !s.Time.Known() })
	slices.SortStableFunc(timed, func(a, b Submission) int {
		least, most := a.Time.Sub(b.Time)
		return cmp.Compare(least+most, 0)
	})
	for i := range h {
		if h[i].Time.Known() {
			h[i], timed = timed[0], timed[1:]
		}
	}
}

// Choose returns the i-th submission as the one that counts. The history should hold only those that could have
// counted. The choice gets a doubt if it may lose good work:
//
//   - It lacks answers that an earlier submission gave. Those answers then fill its gaps.
//   - A later submission could not be read.
//   - Another has different answers, and nothing tells which of the two came first.
func (h History) Choose(i int) Submission {
	chosen := h[i]
	chosen.Answers, chosen.Doubts = slices.Clone(chosen.Answers), slices.Clone(chosen.Doubts)
	chosen.Notes = slices.Clone(chosen.Notes)
	for j, other := range slices.Backward(h) {
		if j == i || other.Digest == h[i].Digest {
			continue
		}
		if doubt := unordered(h[i], other); doubt != "" {
			chosen.Doubts = append(chosen.Doubts, doubt)
		}
		if j < i {
			chosen.fillFrom(other)
		} else if other.Problem != "" {
			chosen.Doubts = append(chosen.Doubts,
				fmt.Sprintf("the later %s could not be read: %s", other.Source, other.Problem))
		}
	}
	chosen.Doubts = firstFew(chosen.Doubts)
	return chosen
}

// fillFrom takes from an earlier submission the answers that s lacks.
func (s *Submission) fillFrom(earlier Submission) {
	if s.Problem != "" && earlier.Problem == "" {
		s.Doubts = append(s.Doubts, fmt.Sprintf("the answers are those of the earlier %s, as this could not be read: %s",
			earlier.Source, s.Problem))
		s.Answers, s.Problem = slices.Clone(earlier.Answers), ""
		return
	}
	filled := false
	for q, a := range earlier.Answers {
		if s.Answers[q].Text == "" && a.Text != "" {
			s.Answers[q], filled = a, true
		}
	}
	if filled {
		s.Doubts = append(s.Doubts, "it leaves out answers, which were taken from the earlier "+earlier.Source)
	}
}

// unordered says why two submissions with different answers cannot be put in order, or nothing if they can.
func unordered(s, other Submission) string {
	_, certain := s.Time.After(other.Time)
	unread := cmp.Or(s.Time.Unread(), other.Time.Unread())
	var cause string
	switch {
	case certain || slices.EqualFunc(s.Answers, other.Answers, func(a, b answer.Answer) bool { return a.Text == b.Text }):
		return ""
	case unread != "":
		cause = fmt.Sprintf("the time %.60q could not be read", unread)
	case s.Time.Known() && other.Time.Known():
		cause = "a date or time zone can be read in two ways"
	case s.Batch == other.Batch:
		cause = "no time is given"
	default:
		return ""
	}
	return fmt.Sprintf("%s has other answers, and it is unclear which came later: %s", other.Source, cause)
}
