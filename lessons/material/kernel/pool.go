package kernel

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/coursecheck/coursecheck/golden"
)

// A Pool runs a notebook's statements many times over, in processes that stay, since a fork and a scratch copy cost
// more than a small analysis does. Each run starts with no variables, new random streams and none of the course's
// modules, and a process that has written a file is not used again. It is safe for concurrent use.
type Pool struct {
	kernel *Kernel
	job    Job
	idle   chan *worker
}

// A Way is one run of some statements, which find what they were given in the dictionary __given__.
type Way struct {
	Conditions
	Steps   []Step   `json:"steps"`
	Changes []Change `json:"changes"`
	Ask     []string `json:"ask"`   // expressions to evaluate at the end
	Keep    bool     `json:"keep"`  // lets the later ways of a request reuse this one's steps
	Trace   bool     `json:"trace"` // asks for a Trace of each step
}

// A Step is a top-level statement.
type Step struct {
	Code    string   `json:"code,omitzero"`
	Writes  []string `json:"writes,omitzero"`
	Fragile []string `json:"fragile,omitzero"` // those of Writes that a later step may change in place

	// Reuse says not to run the step, but to take what the step at this position wrote in the way that was kept.
	Reuse bool `json:"reuse,omitzero"`
}

// A Change alters every use of one of scikit-learn's classes or functions. With an Option, it gives that option the
// value of Code, or its default if there is no Code. Otherwise it evaluates Code in place of each call of Method.
//
// Code is a Python expression. It sees numpy and sklearn; the call, its function f and its owner; its first two
// arguments a and b, and the other options; the arrays unsplit that train_test_split was given; with_test_part(rows),
// which adds the test part to the training rows; and other_score(name), which calls another metric in the same way.
type Change struct {
	Name   string `json:"name"`   // such as sklearn.svm.SVC
	Method string `json:"method"` // empty for a function
	Option string `json:"option"`
	Code   string `json:"code"`
}

// An Outcome is what a way gave.
type Outcome struct {
	Values []golden.Value // one for each expression that was asked for
	Traces []Trace

	Error *Error
	Step  int // the position of the step that raised, or the number of steps if an expression did
}

// A Trace is what one step did. Drew, Rounds and Sorts are those of a [Statement].
type Trace struct {
	Uses          []Use
	Drew          string
	Rounds, Sorts bool
}

// A Use is a call to scikit-learn, or an estimator or a splitter that takes part in one.
type Use struct {
	Name, Method string
	Options      []string // those that are not at their defaults
}

// A worker is a process of a pool.
type worker struct {
	requests io.Writer
	reports  *bufio.Reader
	end      func() string
	scratch  string
}

// NewPool returns a pool for the notebook of a job, whose cells say which files to copy. It ends with the kernel.
func (k *Kernel) NewPool(job Job) *Pool { return &Pool{k, job, make(chan *worker, cap(k.slots))} }

// Follow runs some ways in order. An error means that Python died, that a way took longer than a cell may, or that
// ctx ended.
func (p *Pool) Follow(ctx context.Context, given map[string]any, ways ...Way) (outcomes []Outcome, err error) {
	if err := p.kernel.acquire(ctx, false); err != nil {
		return nil, err
	}
	defer p.kernel.release()
	var w *worker
	select {
	case w = <-p.idle:
	default:
		if w, err = p.start(ctx); err != nil {
			return nil, err
		}
	}
	defer context.AfterFunc(ctx, func() { w.end() })()
	var report struct {
		Outcome
		WroteFiles bool `json:"wrote_files"`
	}
	err = json.NewEncoder(w.requests).Encode(map[string]any{"given": given, "ways": ways})
	for err == nil && len(outcomes) < len(ways) {
		report.Outcome = Outcome{}
		err = w.receive(&report, p.kernel.timeout)
		outcomes = append(outcomes, report.Outcome)
	}
	if err = cmp.Or(context.Cause(ctx), err); err != nil || report.WroteFiles {
		w.end()
		os.RemoveAll(w.scratch)
	} else {
		p.idle <- w
	}
	return outcomes, err
}

func (p *Pool) start(ctx context.Context) (*worker, error) {
	scratch, err := newScratch(p.kernel.folder, p.job)
	if err != nil {
		return nil, fmt.Errorf("copying the folder of %s: %w", p.job.Notebook, err)
	}
	stream, end, err := p.kernel.connect(ctx)
	if err != nil {
		return nil, err
	}
	w := &worker{stream, bufio.NewReader(stream), end, scratch.Top}
	json.NewEncoder(stream).Encode(struct { // if this fails, so does the next read
		*scratchCopy
		Exact bool `json:"exact"`
		Stays bool `json:"stays"`
	}{scratch, false, true})
	// The server must not find the first request behind the job, so wait until the worker has taken over.
	return w, w.receive(&struct{}{}, p.kernel.timeout)
}

func (w *worker) receive(report any, timeout time.Duration) error {
	timer := time.AfterFunc(timeout, func() { w.end() })
	_, body, err := readFrame(w.reports)
	var last struct{ Died string }
	switch {
	case !timer.Stop():
		return fmt.Errorf("the notebook did not finish within %s; --timeout allows more", timeout)
	case err != nil || json.Unmarshal(body, &last) != nil || last.Died != "":
		return fmt.Errorf("the notebook ended Python (%s)", cmp.Or(last.Died, w.end(), fmt.Sprint(err)))
	}
	return json.Unmarshal(body, report)
}
