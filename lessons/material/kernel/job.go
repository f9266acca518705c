// Package kernel runs a notebook's cells in the user's Python, and reports what each statement did.
//
// A [Kernel] is one interpreter that imports the libraries once and forks for each run. Every run works in a
// scratch copy of the notebook's folder. The Python half is in the folder python.
package kernel

import "time"

// A Job is one run of a notebook.
type Job struct {
	Notebook string `json:"-"` // its path
	Course   string `json:"-"` // a folder that the run may not change, besides the notebook's own
	Cells    []Cell `json:"cells"`
	Conditions

	// Seed, if it is set, takes the place of the seeds that the code gives.
	Seed *uint32 `json:"seed"`

	// Exact asks for every digit of the numbers that are printed.
	Exact bool `json:"exact"`

	// WholeCode asks for all the code of each statement, however long it is.
	WholeCode bool `json:"whole_code"`

	// Urgent puts the job before the others that wait for a core.
	Urgent bool `json:"-"`

	// Record, if it is set, is given mlref/sklearn's record of each scikit-learn call.
	Record func(cell int, record []byte) `json:"-"`
}

// Conditions are what may differ between two honest runs. Two runs under the same conditions compute the same,
// also where the notebook draws without a seed.
type Conditions struct {
	Entropy  uint32    `json:"entropy"`   // stands in for the system's, behind unseeded draws
	LastBits int       `json:"last_bits"` // if not 0, picks a way to change the last bits of what is fitted
	Ties     Ties      `json:"ties"`
	Clock    bool      `json:"clock"` // makes the clock jump whenever it is read
	Defaults []Default `json:"defaults"`
}

// Ties is the order in which pandas' default sort leaves equal values.
type Ties int

// The zero order is that of this machine.
const (
	ReversedTies Ties = 1
	StableTies   Ties = 2
)

// A Default replaces default arguments of a class or a function.
type Default struct {
	Name   string            `json:"name"`   // such as sklearn.cluster.KMeans
	Values map[string]string `json:"values"` // Python literals, by parameter
}

// A Cell is code to run.
type Cell struct {
	Number int    `json:"number"`
	Code   string `json:"code"`

	// Raises says that an error is expected, so the cell stops at it as in Jupyter. Otherwise the cell goes on
	// after a statement that only draws or imports.
	Raises bool `json:"raises"`

	LongTables bool              `json:"long_tables"` // show sixty rows of a long table, as old pandas did
	LeaveOut   []int             `json:"leave_out"`   // the lines of statements not to run
	Set        map[string]string `json:"set"`         // variables to set after the cell
}

// A Run is what a job did.
type Run struct {
	Cells    []CellRun // in the job's order, up to the one that Stopped it
	Versions map[string]string
	Took     time.Duration // without the wait for a core

	// Stopped says why the next cell of the job never ended. It is empty if all did.
	Stopped string
}

// A CellRun is what one cell did.
type CellRun struct {
	Number     int
	Statements []Statement
}

// A Statement is the report on one top-level statement.
type Statement struct {
	Line          int    // in its cell, from 1
	Code          string // as Python's ast module spells it
	Reads, Writes []string
	NotRun        bool `json:"not_run"` // it was left out, or an earlier statement of its cell failed

	Outputs []Output
	Exact   []float64 // the floats behind the outputs, if the job asked for them
	Error   *Error
	Drawing bool // the error came from drawing

	Conclusion string // the sentence of `assert condition, "sentence"`
	Holds      *bool  // nil if the condition could not be evaluated

	Calls    []Call
	Winner   string   // the best settings of a search that it fitted
	Installs []string // the commands that were not run

	Drew        string // the first call that drew without a seed
	LiteralSeed bool   `json:"literal_seed"`
	Rounds      bool   // it computed something that [Conditions.LastBits] would change
	Sorts       bool   // it sorted in a way that [Conditions.Ties] would change
	ReadClock   bool   `json:"read_clock"`

	Slow bool // it took a while, or only drew
	Acts bool // it drew random numbers, wrote a file or did something else that its Writes do not tell
}

// An Output is some printed text, or a displayed value in each of its forms.
type Output struct {
	Printed                      bool
	Plain, HTML, Markdown, LaTeX string

	// Unchecked says that it is a picture, or describes the machine.
	Unchecked bool
}

// An Error is an exception.
type Error struct {
	Name, Message string
	Line          int // in the cell, from 1
}

// A Call is an outermost call to scikit-learn, with a fingerprint of each array that it was given and gave.
type Call struct {
	Name          string // such as KMeans.fit
	Parameters    map[string]string
	Input, Output Fingerprints
}

// Fingerprints are numbers that change with an array's values, by the array's place in a call.
type Fingerprints map[string]float64

// Same reports whether the arrays that both have agree to six digits.
func (f Fingerprints) Same(other Fingerprints) bool {
	for place, a := range f {
		if b, shared := other[place]; shared && max(a-b, b-a) > 1e-6*max(a, b)+1e-9 {
			return false
		}
	}
	return true
}
