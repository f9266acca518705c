// Package golden holds a lesson's results, the text files that keep the
// accepted ones, and the comparison of the two. docs/goldens.md has the format.
package golden

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Result is a named metric, label or table.
type Result struct {
	Step string `json:"step"` // the section of the analysis, and the golden file
	Name string `json:"name"`

	Value Value `json:"value,omitzero"`

	// A table has columns. The first holds each row's key, which is unique.
	Columns []string  `json:"columns,omitempty"`
	Rows    [][]Value `json:"rows,omitempty"`

	Tolerances []Tolerance `json:"tolerances,omitempty"`
}

// Results are in the order of the analysis.
type Results []Result

// IsTable reports whether the result is a table, and not a single value.
func (r Result) IsTable() bool { return r.Columns != nil }

// MarshalJSON writes an undefined metric as null, and an empty table's rows as [].
func (r Result) MarshalJSON() ([]byte, error) {
	type fields Result
	if r.IsTable() {
		return json.Marshal(struct {
			fields
			Rows [][]Value `json:"rows"`
		}{fields(r), append([][]Value{}, r.Rows...)})
	}
	return json.Marshal(struct {
		fields
		Value Value `json:"value"`
	}{fields(r), r.Value})
}

// Find returns the result with the given name.
func (rs Results) Find(name string) (Result, bool) {
	if i := slices.IndexFunc(rs, func(r Result) bool { return r.Name == name }); i >= 0 {
		return rs[i], true
	}
	return Result{}, false
}

// Steps lists the steps in order.
func (rs Results) Steps() (steps []string) {
	seen := map[string]bool{}
	for _, r := range rs {
		if !seen[r.Step] {
			steps, seen[r.Step] = append(steps, r.Step), true
		}
	}
	return steps
}

func (rs Results) byStep() map[string]Results {
	steps := map[string]Results{}
	for _, r := range rs {
		steps[r.Step] = append(steps[r.Step], r)
	}
	return steps
}

// InStep returns the results of one step.
func (rs Results) InStep(step string) (in Results) {
	for _, r := range rs {
		if r.Step == step {
			in = append(in, r)
		}
	}
	return in
}

// Validate refuses results that could not be stored or told apart.
func (rs Results) Validate() error {
	named := make(map[string]bool, len(rs))
	for _, r := range rs {
		if named[r.Name] {
			return fmt.Errorf("two results are named %s", r.Name)
		}
		named[r.Name] = true
		if err := r.validate(); err != nil {
			return fmt.Errorf("result %q: %w", r.Name, err)
		}
	}
	return nil
}

func (r Result) validate() error {
	if !isName(r.Name) {
		return errors.New("a name has only letters, digits, _ and -")
	}
	if !isName(r.Step) || r.Step != strings.ToLower(r.Step) {
		return fmt.Errorf("step %q names a file, so it has only lower-case letters, digits, _ and -", r.Step)
	}
	if len(r.Columns) == 0 && (r.IsTable() || r.Rows != nil) {
		return errors.New("a table needs columns")
	}
	if len(positions(r.Columns)) < len(r.Columns) {
		return errors.New("two columns have the same name")
	}
	keys := make(map[string]bool, len(r.Rows))
	for i, row := range r.Rows {
		if len(row) != len(r.Columns) {
			return fmt.Errorf("row %d has %d cells for %d columns", i+1, len(row), len(r.Columns))
		}
		if keys[row[0].Key()] {
			return fmt.Errorf("two rows have the key %s", row[0])
		}
		keys[row[0].Key()] = true
	}
	for _, t := range r.Tolerances {
		if err := t.validate(); err != nil {
			return err
		}
	}
	return nil
}

// Keys returns the key of each row.
func (r Result) Keys() []string {
	keys := make([]string, len(r.Rows))
	for i, row := range r.Rows {
		keys[i] = row[0].Key()
	}
	return keys
}

// positions maps each name to its last index.
func positions(names []string) map[string]int {
	at := make(map[string]int, len(names))
	for i, name := range names {
		at[name] = i
	}
	return at
}

func isName(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '-'
	})
}
