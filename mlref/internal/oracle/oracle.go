// Package oracle holds mlref to the answers of real NumPy, pandas and
// scikit-learn.
//
// An operation has two halves. The Python half, under tools/oracle/subjects,
// draws a problem and solves it. The Go half solves the same problem and
// compares. That one pair serves the committed fixtures, the live parity run
// and the benchmarks:
//
//	var operations = oracle.Operations{"ridge": func(c *oracle.Case) {
//		ridge, x, y := oracle.Estimator[linear.Ridge](c), c.Matrix("x"), c.Floats("y")
//		model := oracle.Timed(c, "fit", func() (*linear.Model, error) { return ridge.Fit(x, y) })
//		c.Want("coef", model.Coef)
//	}}
//
//	func TestOracle(t *testing.T)      { operations.Test(t) }
//	func BenchmarkOracle(b *testing.B) { operations.Benchmark(b) }
package oracle

import (
	"compress/gzip"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	formatVersion = 1
	extension     = ".jsonl.gz"
)

// Operations maps the name of each Python half to its Go half.
type Operations map[string]func(c *Case)

// Test runs every case. Without MLREF_CASES, which names a folder of freshly
// drawn ones, they are the package's committed fixtures.
func (ops Operations) Test(t *testing.T) {
	folder, fresh := caseFolder(t)
	names := ops.found(t, folder)
	if want := slices.Sorted(maps.Keys(ops)); !fresh && !slices.Equal(names, want) {
		t.Fatalf("fixtures for %v, but operations %v: run make fixtures", names, want)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			measured := newAgreement()
			for i, c := range readCases(t, filepath.Join(folder, name+extension)) {
				t.Run(strconv.Itoa(i), func(t *testing.T) { c.solve(t, ops[name], measured) })
			}
			if fresh {
				measured.checkTies(t)
				measured.write(t, filepath.Join(folder, name+".json"))
			}
		})
	}
}

func caseFolder(tb testing.TB) (folder string, fresh bool) {
	root := os.Getenv("MLREF_CASES")
	if root == "" {
		return "testdata", false
	}
	here, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	return filepath.Join(root, filepath.Base(here), "testdata"), true
}

// found lists the operations that have cases in the folder.
func (ops Operations) found(tb testing.TB, folder string) (names []string) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		tb.Fatal(err)
	}
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok {
			if ops[name] == nil {
				tb.Fatalf("%s has no Go half", entry.Name())
			}
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func readCases(tb testing.TB, path string) (cases []*Case) {
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
	for lines := json.NewDecoder(text); lines.More(); {
		var stored struct {
			Version       int
			Given, Wanted map[string]*value
		}
		if err := lines.Decode(&stored); err != nil || stored.Version != formatVersion {
			tb.Fatalf("%s: not version %d of the case format: %v", path, formatVersion, err)
		}
		cases = append(cases, &Case{given: stored.Given, wanted: stored.Wanted})
	}
	if len(cases) == 0 {
		tb.Fatalf("%s has no cases", path)
	}
	return cases
}
