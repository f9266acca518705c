package scaffold

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
	"github.com/coursecheck/coursecheck/lessons/material/document"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/mlref/sklearn"
	"github.com/coursecheck/coursecheck/tools/internal/scaffold/pynames"
	"golang.org/x/mod/module"
)

// A Step is a section of a notebook that has code.
type Step struct {
	Name    string `json:"name"`
	Heading string `json:"heading,omitempty"`
	Code    string `json:"-"`
	Names   []Name `json:"-"`
}

// Method names the step's Go method.
func (s *Step) Method() string {
	method := "step"
	for word := range strings.SplitSeq(s.Name, "-") {
		method += strings.ToUpper(word[:1]) + word[1:]
	}
	return method
}

// A Name is a Python name with its counterparts in mlref, if any.
type Name struct {
	Python  string   `json:"python"`
	Go      []string `json:"go"`
	Refused []string `json:"refused,omitempty"` // the arguments that mlref lacks, as the notebook has them
}

// Counterpart words the Go side.
func (n Name) Counterpart() string {
	counterpart := cmp.Or(strings.Join(n.Go, " or "), "none in mlref")
	if n.Refused != nil {
		counterpart += ", but not " + strings.Join(n.Refused, " or ")
	}
	return counterpart
}

// layOut takes the title, the steps and the names from a notebook, and returns
// a draft of its figures.
func (l *Lesson) layOut(path string) (figures string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	n, err := notebook.Parse(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	d, err := document.FromNotebook(path, n)
	if err != nil {
		return "", err
	}
	if len(d.Headings) > 0 {
		l.Title = printable(d.Headings[0].Section)
	}
	if l.divide(n, d.Headings); l.Steps == nil {
		return "", fmt.Errorf("%s has no code to lay out", path)
	}
	seeded := regexp.MustCompile(`(?:default_rng|RandomState|seed)\((?:seed=)?(0|[1-9]\d{0,17})\)`)
	for _, step := range slices.Backward(l.Steps) {
		if found := seeded.FindStringSubmatch(step.Code); found != nil {
			l.Seed = found[1]
		}
	}
	figures = audit.New(nil, nil).Record(d)
	drafted, err := lessons.ParseFigures(lessons.FiguresFile, []byte(figures))
	l.Figures = len(drafted)
	return figures, err
}

func (l *Lesson) divide(n *notebook.Notebook, headings []*document.Passage) {
	reader := pynames.NewReader(func(name string) bool { return sklearn.Find(name) != nil })
	step := &Step{}
	for _, cell := range n.Cells {
		for ; len(headings) > 0 && headings[0].Cell < cell.Number; headings = headings[1:] {
			if step.Name != "" { // else its imports go to the next section
				step = &Step{}
			}
			step.Heading = printable(headings[0].Section)
		}
		code := strings.Trim(printable(cell.Source.String()), "\n")
		if cell.Kind != notebook.Code || strings.TrimSpace(code) == "" {
			continue
		}
		step.Code = strings.TrimPrefix(step.Code+"\n\n"+code, "\n\n")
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

// Python returns the step's code with IPython's magics and shell lines as comments.
func (s *Step) Python() string {
	lines := strings.Split(s.Code, "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, "%") || strings.HasPrefix(line, "!") {
			lines[i] = "# " + line
		}
	}
	return strings.Join(lines, "\n")
}
