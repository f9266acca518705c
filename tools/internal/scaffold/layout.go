package scaffold

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/lessons/material/document"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/material/port"
	"github.com/coursecheck/coursecheck/mlref/sklearn"
	"github.com/coursecheck/coursecheck/tools/internal/scaffold/pynames"
	"golang.org/x/mod/module"
)

// A Step is a section of a notebook that has code.
type Step struct {
	Name    string   `json:"name"`
	Heading string   `json:"heading,omitempty"`
	Results []Result `json:"results,omitempty"` // that it must record
	Code    string   `json:"-"`
	Names   []Name   `json:"-"`
}

// Method names the step's Go method.
func (s *Step) Method() string {
	method := "step"
	for word := range strings.SplitSeq(s.Name, "-") {
		method += strings.ToUpper(word[:1]) + word[1:]
	}
	return method
}

// A Result is an output of the notebook, which a step must record.
type Result struct {
	Name    string `json:"name"`
	Numbers int    `json:"numbers"`
	Shown   string `json:"shown"` // its first few numbers
}

func resultOf(o *port.Output) Result {
	const mostShown = 6 // so that the stub's line stays short
	var shown []string
	for _, v := range o.Numbers[:min(len(o.Numbers), mostShown)] {
		shown = append(shown, v.Text)
	}
	if len(o.Numbers) > mostShown {
		shown = append(shown, "...")
	}
	return Result{o.Name, len(o.Numbers), strings.Join(shown, " ")}
}

// A Name is a Python name with its counterparts in mlref, if any.
type Name struct {
	Python  string   `json:"python"`
	Go      []string `json:"go"`
	Refused []string `json:"refused,omitempty"` // the arguments that mlref lacks, as the notebook has them
}

// Counterpart says what stands for the name in mlref.
func (n Name) Counterpart() string {
	counterpart := cmp.Or(strings.Join(n.Go, " or "), "none in mlref")
	if n.Refused != nil {
		counterpart += ", but not " + strings.Join(n.Refused, " or ")
	}
	return counterpart
}

// layOut takes the title, the steps, their results and the names from a notebook.
func (l *Lesson) layOut(path string) error {
	n, err := notebook.Open(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	d, err := document.FromNotebook(path, n)
	if err != nil {
		return err
	}
	if len(d.Headings) > 0 {
		l.Title = printable(d.Headings[0].Section)
	}
	if l.divide(n, d.Headings); l.Steps == nil {
		return fmt.Errorf("%s has no code to lay out", path)
	}
	seeded := regexp.MustCompile(`(?:default_rng|RandomState|seed)\((?:seed=)?(0|[1-9]\d{0,17})\)`)
	for _, step := range slices.Backward(l.Steps) {
		if found := seeded.FindStringSubmatch(step.Code); found != nil {
			l.Seed = found[1]
		}
	}
	return nil
}

func (l *Lesson) divide(n *notebook.Notebook, headings []*document.Passage) {
	reader := pynames.NewReader(func(name string) bool { return sklearn.Find(name) != nil })
	step, outputs := &Step{}, port.Outputs(n)
	for _, cell := range n.Cells {
		for ; len(headings) > 0 && headings[0].Cell < cell.Number; headings = headings[1:] {
			if step.Name != "" { // A section with nothing but imports joins the next one.
				step = &Step{}
			}
			step.Heading = printable(headings[0].Section)
		}
		code := strings.Trim(printable(cell.Source.String()), "\n")
		if cell.Kind != notebook.Code || strings.TrimSpace(code) == "" {
			continue
		}
		step.Code = strings.TrimPrefix(step.Code+"\n\n"+code, "\n\n")
		for ; len(outputs) > 0 && outputs[0].Cell <= cell.Number; outputs = outputs[1:] {
			if o := outputs[0]; !o.IsCut {
				step.Results, l.Figures = append(step.Results, resultOf(o)), l.Figures+len(o.Numbers)
			}
		}
		if step.Name == "" && !pynames.OnlyImports(code) {
			step.Name = l.stepName(step.Heading)
			l.Steps = append(l.Steps, step)
		}
		for _, python := range reader.Names(code) {
			name := Name{Python: python, Go: append([]string{}, sklearn.Find(python)...)}
			for _, k := range reader.Keywords() {
				if k.Callee == python && sklearn.Refuses(python, k.Name, k.Source) {
					name.Refused = append(name.Refused, k.Name+"="+strings.Join(strings.Fields(k.Source), " "))
				}
			}
			step.Names, l.Names = with(step.Names, name), with(l.Names, name)
		}
	}
}

// with adds a name to a sorted list that may have it.
func with(names []Name, name Name) []Name {
	at, found := slices.BinarySearchFunc(names, name, func(a, b Name) int { return strings.Compare(a.Python, b.Python) })
	if !found {
		names = slices.Insert(names, at, Name{Python: name.Python, Go: name.Go})
	}
	names[at].Refused = slices.Compact(slices.Sorted(slices.Values(slices.Concat(names[at].Refused, name.Refused))))
	return names
}

// stepName makes a new file name of a heading's first words, without its number.
func (l *Lesson) stepName(heading string) string {
	const mostWords, longest = 3, 40
	words := strings.Split(strings.TrimLeft(slug(heading), "0123456789-"), "-")
	name := strings.Join(words[:min(len(words), mostWords)], "-")
	isTaken := func(s *Step) bool { return strings.ReplaceAll(s.Name, "-", "") == strings.ReplaceAll(name, "-", "") }
	if name == "" || len(name) > longest || module.CheckFilePath(name) != nil {
		name = fmt.Sprint("section-", len(l.Steps)+1)
	}
	for slices.ContainsFunc(l.Steps, isTaken) {
		name = fmt.Sprint(name, "-", len(l.Steps)+1)
	}
	return name
}

// printable drops what a comment in Go or Python cannot hold.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\ufeff' || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
