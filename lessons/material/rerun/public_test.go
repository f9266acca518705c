package rerun_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/material/output"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
)

var (
	folder     = flag.String("notebooks", "../../../../shared/notebooks", "the public notebooks to check")
	changeSeed = flag.Uint64("seed", 1, "the seed that picks the digits to change")
)

// TestPublicNotebooks holds the findings on other people's notebooks to the labels beside them, and then changes
// digits of their stored outputs.
func TestPublicNotebooks(t *testing.T) {
	if _, err := os.Stat(*folder); err != nil || os.Getenv("COURSECHECK_PYTHON") == "" {
		t.Skip("it needs the public notebooks, and COURSECHECK_PYTHON; make twins sets that")
	}
	course := lessons.Must(rerun.Open(t.Context(), []string{*folder}, rerun.Options{}))
	defer course.Close()
	index, _ := os.ReadFile(filepath.Join(*folder, "index.tsv"))
	digits := make([][]digit, len(course.Notebooks))
	t.Run("labels", func(t *testing.T) {
		for i, n := range course.Notebooks {
			t.Run(filepath.Base(n.Path), func(t *testing.T) {
				t.Parallel()
				verdict := lessons.Must(n.Verify())
				name := filepath.ToSlash(lessons.Must(filepath.Rel(*folder, n.Path)))
				for line := range strings.Lines(string(index)) {
					if labels := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); labels[0] == name {
						checkLabels(t, verdict, labels[4], labels[5], labels[6])
					}
				}
				if n.Survey(nil) == nil {
					digits[i] = reproducibleDigits(n, verdict)
				}
			})
		}
	})

	const changes = 500
	all, caught := slices.Concat(digits...), 0
	random := rand.New(rand.NewPCG(*changeSeed, 0))
	for range changes {
		if d := all[random.IntN(len(all))]; d.isCaught(random) {
			caught++
		} else {
			t.Logf("missed in %s, cell %d: %s", d.notebook.Path, d.cell, d.line)
		}
	}
	if t.Logf("caught %d of %d changes, among %d digits", caught, changes, len(all)); caught < changes*99/100 {
		t.Error("fewer than 99% were caught")
	}
}

// statuses returns the status of each cell that has a finding.
func statuses(v *lessons.Verdict) map[int]lessons.Status {
	found := map[int]lessons.Status{}
	for _, first := range v.Findings {
		for _, f := range append([]*lessons.Finding{first}, first.Later...) {
			if f.Status != lessons.Departs {
				found[f.Cell] = f.Status
			}
		}
	}
	return found
}

func checkLabels(t *testing.T, v *lessons.Verdict, firstError, changed, unseeded string) {
	found := statuses(v)
	for status, cells := range map[lessons.Status]string{lessons.Error: firstError, lessons.Stale: changed, lessons.Unseeded: unseeded} {
		for _, word := range strings.Fields(strings.ReplaceAll(cells, ":", "")) {
			if cell, err := strconv.Atoi(word); err == nil && found[cell] != status {
				t.Errorf("cell %d is %q, and is labelled %s", cell, found[cell], status)
			}
		}
	}
	if firstError+changed+unseeded == "" && !v.Passes() {
		t.Errorf("it is labelled clean, but has %v", v.Findings)
	}
	if v.Reference.Departs > 0 {
		t.Errorf("a call departs from mlref: %v", v.Findings)
	}
}

// A digit is one of the first eight of a number in a stored output. Later ones may be rounding noise.
type digit struct {
	notebook     *rerun.Notebook
	cell, offset int
	line         string
}

var (
	number = regexp.MustCompile(`(?:\\n|[^\w.#])(\d[\d.]{0,8})`)
)

// reproducibleDigits lists the digits in the lines of stored output of the cells that hold.
func reproducibleDigits(n *rerun.Notebook, v *lessons.Verdict) (digits []digit) {
	text, findings, shown := lessons.Must(os.ReadFile(n.Path)), statuses(v), n.Shown()
	lines := strings.SplitAfter(string(text), "\n")
	for _, c := range lessons.Must(notebook.Parse(text)).Cells {
		unchecked := func(v output.Value) bool { return v.Kind == output.Unchecked }
		if findings[c.Number] != "" || shown[c.Number] == nil || slices.ContainsFunc(shown[c.Number], unchecked) {
			continue
		}
		var stored []int
		for _, o := range c.Outputs {
			if o.Picture || o.Kind == notebook.Stderr || o.Kind == notebook.Error {
				continue
			}
			for at := range o.Text.Lines() {
				stored = append(stored, at)
			}
			for at, line := range o.HTML.Lines() {
				if strings.Contains(line, "<td>") && strings.Contains(o.HTML.String(), "dataframe") {
					stored = append(stored, at)
				}
			}
		}
		for _, at := range slices.Compact(stored) {
			start := len(strings.Join(lines[:at-1], ""))
			for _, match := range number.FindAllStringSubmatchIndex(lines[at-1], -1) {
				for i := match[2]; i < match[3]; i++ {
					if lines[at-1][i] != '.' {
						digits = append(digits, digit{n, c.Number, start + i, strings.TrimSpace(lines[at-1])})
					}
				}
			}
		}
	}
	return digits
}

// isCaught changes the digit, and reports whether its cell then differs from what the notebook computes.
func (d digit) isCaught(random *rand.Rand) bool {
	text := lessons.Must(os.ReadFile(d.notebook.Path))
	text[d.offset] = '0' + (text[d.offset]-'0'+1+byte(random.IntN(9)))%10
	changed := lessons.Must(notebook.Parse(text)).Cells[d.cell-1]
	return len(output.Compare(rerun.Stored(changed), d.notebook.Shown()[d.cell])) > 0
}
