package audit_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// port stands for a lesson that reproduces the outputs of a notebook, but for those of one cell in four. It returns an
// auditor with the figures that Record drafts, less the lines that the pattern matches.
func port(d *document.Document, dropped *regexp.Regexp) *audit.Auditor {
	var results golden.Results
	var figures []lessons.Figure
	for _, f := range lessons.Must(lessons.ParseFigures("", []byte(audit.New(nil, nil).Record(d)))) {
		if slices.Index(f.Source.Cells, f.Cell)%4 != 3 {
			f.Ref.Result = fmt.Sprint("ported", f.Line)
			figures = append(figures, f)
			results = append(results, golden.Result{Name: f.Ref.Result, Value: golden.ValueOf(f.Number.Value())})
		}
	}
	var kept []byte
	previous := ""
	for line := range strings.Lines(audit.New(results, figures).Record(d)) {
		isUntied := strings.HasPrefix(previous, "# untied")
		if previous = line; !isUntied && !dropped.MatchString(line) {
			kept = append(kept, line...)
		}
	}
	return audit.New(results, lessons.Must(lessons.ParseFigures("draft", kept)))
}

type notebookTally struct{ changes, located, noticed, deletions, reported, falseAlarms int }

// TestChangedNotebooks gives the rates in docs/accuracy.md, with -full -v.
func TestChangedNotebooks(t *testing.T) {
	var paths []string
	err := filepath.WalkDir(*notebooks, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".ipynb" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Skip("the notebooks are absent: ", err)
	}
	type figures struct {
		name, dropped string
		least         float64
	}
	tries, cases := 1, []figures{{"as drafted", "^$", 0.98}}
	if *full {
		tries, cases = 20, append(cases, figures{"without the marks of cells", "^# In the cell", 0.75})
	}
	for _, c := range cases {
		var outputs, prose notebookTally
		random := rand.New(rand.NewPCG(*seed, 0))
		for _, path := range paths {
			text := string(lessons.Must(os.ReadFile(path)))
			auditor := port(parse("a.ipynb", text), regexp.MustCompile(c.dropped))
			report := auditor.Check(parse("a.ipynb", text))
			if report.Counts[audit.Wrong]+report.Counts[audit.Missing] > 0 {
				_, said := alarms(report)
				t.Errorf("%s, %s, unchanged: %q %q", c.name, path, said, report.MissingLines())
				continue
			}
			for range tries {
				outputs.change(t, auditor, report, text, document.Output, random)
				prose.change(t, auditor, report, text, document.Prose, random)
				outputs.deleteCell(t, auditor, report, text, random)
			}
		}
		t.Logf("%s: outputs %+v, prose %+v", c.name, outputs, prose)
		if float64(outputs.noticed+prose.noticed) < c.least*float64(outputs.changes+prose.changes) ||
			float64(outputs.falseAlarms) > (1-c.least)*float64(outputs.deletions) {
			t.Errorf("%s: want %.0f%% of the changes noticed, and of the deletions without a false alarm", c.name, 100*c.least)
		}
	}
}

// pick returns a published figure of one kind. It draws the cell first, so that long tables do not swamp the rest.
func pick(report *audit.Report, kind document.Kind, random *rand.Rand) *document.Number {
	byCell := map[int][]*document.Number{}
	var cells []int
	for _, f := range report.Findings {
		isPublished := f.TiedBy() == audit.PublishedCell || f.TiedBy() == audit.PublishedOrder
		if p := f.Number.Passage; p.Kind == kind && f.Status == audit.Right && isPublished {
			cells, byCell[p.Cell] = append(cells, p.Cell), append(byCell[p.Cell], f.Number)
		}
	}
	if cells = slices.Compact(cells); len(cells) == 0 {
		return nil
	}
	numbers := byCell[cells[random.IntN(len(cells))]]
	return numbers[random.IntN(len(numbers))]
}

func (c *notebookTally) change(
	t *testing.T, auditor *audit.Auditor, report *audit.Report, text string, kind document.Kind, random *rand.Rand,
) {
	n, lines := pick(report, kind, random), strings.Split(text, "\n")
	if n == nil {
		return
	}
	// Of the places in the line that have the number's text, the one that is as far on as the number is in its passage.
	line, at := lines[n.Line-1], -1
	before := n.Passage.Text[strings.LastIndexByte(n.Passage.Text[:n.Start], '\n')+1 : n.Start]
	for range 1 + strings.Count(before, n.Text()) {
		at += 1 + strings.Index(line[at+1:], n.Text())
	}
	digits := []byte(n.Text())
	i := random.IntN(len(digits))
	if at < 0 || !strings.HasPrefix(line[at:], n.Text()) || digits[i] < '0' || digits[i] > '9' || i > 8 {
		return
	}
	digits[i] = '0' + (digits[i]-'0'+byte(1+random.IntN(9)))%10
	lines[n.Line-1] = line[:at] + string(digits) + line[at+len(digits):]
	changed := parse("a.ipynb", strings.Join(lines, "\n"))
	isChanged := func(m document.Number) bool { return m.Line == n.Line && m.Text() == string(digits) }
	if !slices.ContainsFunc(changed.Numbers, isChanged) {
		return // The change fell in markup.
	}

	after := auditor.Check(changed)
	found, _ := alarms(after)
	c.changes++
	if !after.Passes() {
		c.noticed++
	}
	if slices.Contains(found, int(n.Line)) {
		c.located++
	} else if *full {
		t.Logf("missed, noticed %t: %s as %s in %.150s", !after.Passes(), n.Text(), digits, line)
	}
}

func (c *notebookTally) deleteCell(
	t *testing.T, auditor *audit.Auditor, report *audit.Report, text string, random *rand.Rand,
) {
	n := pick(report, document.Output, random)
	if n == nil {
		return
	}
	var notebook struct {
		Cells []json.RawMessage `json:"cells"`
	}
	lessons.Must(0, json.Unmarshal([]byte(text), &notebook))
	notebook.Cells = slices.Delete(notebook.Cells, n.Passage.Cell-1, n.Passage.Cell)
	after := auditor.Check(parse("a.ipynb", string(lessons.Must(json.Marshal(notebook)))))
	c.deletions++
	if len(after.Missing) > 0 {
		c.reported++
	}
	if _, said := alarms(after); said != nil {
		c.falseAlarms++
		t.Logf("deleting cell %d gave %d missing figures and %.200q", n.Passage.Cell, len(after.Missing), fmt.Sprint(said))
	}
}
