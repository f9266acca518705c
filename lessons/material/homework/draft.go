package homework

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/material/rerun"
	"github.com/coursecheck/coursecheck/mlref"
)

// Draft returns a first version of the file for a notebook, to be saved in the notebook's folder.
func Draft(ctx context.Context, path string, options rerun.Options) (string, error) {
	document, err := notebook.Open(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	h := &Homework{ctx: ctx}
	if err := h.start(path, options); err != nil {
		return "", err
	}
	defer h.Close()
	steps, err := readSteps(ctx, h.notebook, h.job)
	if err != nil {
		return "", err
	}
	d := &draft{program: &program{steps: steps}, types: map[string]string{}}
	for _, s := range steps {
		for _, name := range s.Writes {
			if s.assigns(name) && !slices.Contains(d.variables, name) {
				d.variables = append(d.variables, name)
				d.ask = append(d.ask, fmt.Sprintf("type(globals().get(%q)).__name__", name))
			}
		}
	}
	types, err := h.run(d.program, nil, kernel.Conditions{})
	if err != nil {
		return "", err
	}
	for i, name := range d.variables {
		d.types[name] = types[0][i].Key()
	}
	if err := d.guess(); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return d.text(filepath.Base(path), title(document)), nil
}

// A draft guesses the part that each of a notebook's variables plays.
type draft struct {
	*program
	variables []string          // in the order of their first assignment
	types     map[string]string // their types' names at the end

	table, seed       string
	settings, answers []string
}

var (
	seedName   = regexp.MustCompile(`(?i)seed|random_?state|^rs$`)
	answerType = regexp.MustCompile(`^(float|int|bool|str)(\d*|_)$`)
)

func (d *draft) guess() error {
	var seeds, tables []string
	for _, name := range d.variables {
		if d.types[name] == "int" && seedName.MatchString(name) {
			seeds = append(seeds, name)
		} else if d.types[name] == "DataFrame" {
			tables = append(tables, name)
		}
	}
	if seeds == nil || tables == nil {
		return fmt.Errorf("an exercise needs a DataFrame to hand out, and a variable such as seed = 42 to vary; "+
			"the notebook has the DataFrames %q and the seeds %q", tables, seeds)
	}

	// Students get the first table that a seed changes, unless that is a part of a split.
	d.table = tables[0]
	for _, table := range slices.Backward(tables) {
		for _, seed := range seeds {
			if d.follows(seed)[table] && !strings.Contains(d.steps[d.first(table)].Code, "train_test_split(") &&
				(d.seed == "" || d.first(table) < d.first(d.table)) {
				d.table, d.seed = table, seed
			}
		}
	}
	later := slices.DeleteFunc(slices.Clone(d.steps[d.first(d.table):]), func(s step) bool {
		return slices.Contains(s.Writes, d.table) && s.cell == d.steps[d.first(d.table)].cell
	})
	d.settings = slices.DeleteFunc(seeds, func(seed string) bool {
		return !slices.ContainsFunc(later, func(s step) bool { return slices.Contains(s.Reads, seed) })
	})
	fromTable := d.follows(d.table)
	d.answers = slices.DeleteFunc(slices.Clone(d.variables), func(name string) bool {
		return !fromTable[name] || !answerType.MatchString(d.types[name])
	})
	if len(d.answers) == 0 {
		return fmt.Errorf("no variable holds a number that comes from %s; a question asks for one, such as "+
			"test_f1 = f1_score(...)", d.table)
	}
	return nil
}

// first returns the position of the step that first assigns a variable.
func (d *draft) first(name string) int {
	return slices.IndexFunc(d.steps, func(s step) bool { return s.assigns(name) })
}

// follows returns the variables that depend on one. Whatever acts after a global seed is set may depend on it.
func (d *draft) follows(name string) map[string]bool {
	first := d.first(name)
	seeding := slices.IndexFunc(d.steps, func(s step) bool {
		return slices.Contains(s.Reads, name) && strings.Contains(s.Code, "random.seed(")
	})
	_, variables := d.affected(func(i int) bool {
		return i == first || seeding >= 0 && i > seeding && d.steps[i].Acts && !imports.MatchString(d.steps[i].Code)
	})
	return variables
}

var heading = regexp.MustCompile(`(?m)^#+ +(.*\S)`)

// title returns a notebook's first heading.
func title(document *notebook.Notebook) string {
	for _, cell := range document.Cells {
		if found := heading.FindStringSubmatch(cell.Source.String()); cell.Kind == notebook.Markdown && found != nil {
			return found[1]
		}
	}
	return ""
}

// quote writes text as a TOML string.
func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(strings.Join(strings.Fields(text), " ")) + `"`
}

func (d *draft) text(name, title string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "notebook = %s\ntitle = %s\n", quote(name), quote(cmp.Or(title, "Homework")))
	text.WriteString("task = \"task.md\"  # the sheet, which must fix every choice that affects an answer\n")
	if d.seed != "" {
		fmt.Fprintf(&text, "seed = %s  # draws the data; secret, and each student's own\n", quote(d.seed))
	}
	fmt.Fprintf(&text, "settings = [%s]  # seeds that each student is given in variant.json\n",
		strings.Join(mlref.Map(d.settings, quote), ", "))
	fmt.Fprintf(&text, "\n[data]\n\"data.csv\" = %s  # as it is after the first cell that assigns it\n", quote(d.table))
	for _, name := range d.answers {
		prompt := "The " + strings.ReplaceAll(name, "_", " ") + "."
		fmt.Fprintf(&text, "\n[[questions]]\nname = %s\nprompt = %s\npoints = 1\n", quote(name), quote(prompt))
		if strings.HasPrefix(d.types[name], "float") {
			fmt.Fprintf(&text, "decimals = %d\n", defaultDecimals)
		}
	}
	return text.String() + `
# The usual mistakes are found without being listed. List any other like this, and honest ways as [[alternatives]].
# [[mistakes]]
# name = "no-depth-limit"
# replace = ["max_depth=3", "max_depth=None"]
# feedback = "The tree grew without a limit."
`
}
