package grade

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
	"github.com/coursecheck/coursecheck/tools/internal/class/timestamp"
)

// A policy holds the rules on late and repeated work, for the class or for one student.
type policy struct {
	due, cutOff timestamp.Time
	extended    bool    // the due date is the student's own
	penalty     float64 // for each day that has begun
	inPercent   bool    // of the maximum score; otherwise the penalty is in points
	counts      string
}

// The rules for which submission counts.
const (
	latest     = "latest"
	lastOnTime = "last on time"
	best       = "best"
)

// A setting is a row of the instructor's table that changes the policy.
type setting struct{ name, value string }

const dueDate = "due date"

// settings reads the value of each setting into a policy.
var settings = map[string]func(p *policy, value string) error{
	dueDate: func(p *policy, value string) (err error) {
		p.due, err = timestamp.Deadline(value)
		return err
	},
	"cut off": func(p *policy, value string) (err error) {
		p.cutOff, err = timestamp.Deadline(value)
		return err
	},
	"late penalty": func(p *policy, value string) (err error) {
		value, p.inPercent = strings.CutSuffix(value, "%")
		if p.penalty, err = readNumber(value); err != nil || p.inPercent && math.Abs(p.penalty) > 100 {
			return errors.New("write the penalty for a day in points or as a percentage, such as 0.5 or 10%")
		}
		p.penalty = math.Abs(p.penalty) // -1 can only mean the same as 1
		return nil
	},
	"counts": func(p *policy, value string) error {
		if p.counts = answer.Fold(value); p.counts != latest && p.counts != lastOnTime && p.counts != best {
			return fmt.Errorf("write %q, %q or %q", latest, lastOnTime, best)
		}
		return nil
	},
}

var settingSynonyms = map[string]string{"due": dueDate, "extension": dueDate, "cutoff": "cut off"}

// with returns the policy as changed by some settings, which were checked when they were read.
func (p policy) with(changes []setting) policy {
	for _, s := range changes {
		settings[s.name](&p, s.value)
	}
	return p
}

// classPolicy returns the table's policy for everyone. The due date may come from a flag, now or in an earlier run.
func (all *adjustments) classPolicy(flag, remembered timestamp.Time) (policy, error) {
	p := policy{due: cmp.Or(flag, remembered), counts: latest}.with(all.settings[everyone])
	if least, _ := p.due.Sub(flag); flag.Known() && least != 0 {
		return p, errors.New("--due differs from the due date in the table of adjustments: state it in one place")
	}
	if !p.due.Known() && (p.penalty > 0 || p.counts == lastOnTime) {
		return p, errors.New(`the table of adjustments has a rule on late work but no due date: add a row "all, due date"`)
	}
	return p, nil
}

// forStudent returns the policy as changed by a student's own settings. An extension takes the cut-off along with it.
func (p policy) forStudent(own []setting) policy {
	changed := p.with(own)
	changed.extended = changed.due != p.due
	if past, certain := changed.due.After(changed.cutOff); past && certain && changed.extended {
		changed.cutOff = changed.due
	}
	return changed
}

// A delay is a number of days that have begun, at least and at most. The two differ if a time is unclear.
type delay struct{ least, most float64 }

// delayAfter says how long after a deadline some work came. An unknown deadline is never missed.
func (p policy) delayAfter(deadline timestamp.Time, work submission.Submission) delay {
	days := func(d time.Duration) float64 { return max(0, math.Ceil(d.Hours()/24)) }
	switch {
	case deadline.Known() && work.Time.Known():
		least, most := work.Time.Sub(deadline)
		return delay{days(least), days(most)}
	case deadline.Known() && (work.Late || work.Time.Unread() != ""):
		return delay{0, math.Inf(1)}
	}
	return delay{}
}

// daysLate also believes a source that marks work as late, unless the student has an extension.
func (p policy) daysLate(work submission.Submission) delay {
	d := p.delayAfter(p.due, work)
	if work.Late && !p.extended {
		d = delay{max(d.least, 1), max(d.most, 1)}
	}
	return d
}

func (p policy) lateness(work submission.Submission) Lateness {
	switch d := p.daysLate(work); {
	case d.least > 0:
		return Late
	case d.most > 0:
		return MaybeLate
	case p.due.Known() && work.Time.Known():
		return OnTime
	}
	return ""
}

// eligible returns the submissions that may count. If the policy rules all of them out, it returns them all.
func (p policy) eligible(history submission.History) submission.History {
	var kept, onTime submission.History
	for _, work := range history {
		if p.delayAfter(p.cutOff, work).least == 0 {
			kept = append(kept, work)
			if p.lateness(work) != Late {
				onTime = append(onTime, work)
			}
		}
	}
	switch {
	case p.counts == lastOnTime && onTime != nil:
		return onTime
	case kept != nil:
		return kept
	}
	return history
}

// candidates returns those of the eligible submissions that must be marked to find the one that counts, latest first.
func (p policy) candidates(eligible submission.History) (candidates []submission.Submission) {
	if len(eligible) == 0 {
		return []submission.Submission{{Problem: "no work was found"}}
	}
	for i := range slices.Backward(eligible) {
		if candidates = append(candidates, eligible.Choose(i)); p.counts != best {
			break
		}
	}
	return candidates
}

// charge notes in a result what lateness costs. Where the time is unclear it charges the least, and has a doubt.
func (p policy) charge(r *Result, work submission.Submission, maxScore float64, rivals int) {
	late, pastCutOff, daily := p.daysLate(work), p.delayAfter(p.cutOff, work), p.penalty
	if p.inPercent {
		daily *= maxScore / 100
	}
	r.Late, r.DaysLate, r.PastCutOff = p.lateness(work), int(late.least), pastCutOff.least > 0
	if r.PastCutOff {
		return
	}
	r.Penalty = min(late.least*daily, maxScore)
	unclearPenalty := daily > 0 && r.Penalty != min(late.most*daily, maxScore)
	unclearChoice := p.counts == lastOnTime && r.Late == MaybeLate && rivals > 0
	if unclearPenalty || unclearChoice || pastCutOff.most > 0 {
		r.Doubts = append(r.Doubts, `the mark depends on when this came, which is unclear: give the time in a row "handed in"`)
	}
}
