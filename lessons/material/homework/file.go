package homework

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Extension is that of the file that defines an exercise.
const Extension = ".toml"

const (
	mostAlternatives = 6  // every combination of them is solved for every student
	mostDecimals     = 10 // the arithmetic is seldom good for more
	defaultDecimals  = 3
)

// A file is the TOML file of an exercise. docs/notebook-exercises.md explains its keys.
type file struct {
	Notebook, Title, Task, Seed string
	Settings                    []string
	Data                        map[string]string // variables, by the name of their CSV file
	Questions                   []question
	Mistakes, Alternatives      []edit

	path  string
	lines map[string]int // by key, such as questions.0.name
}

type question struct {
	Name, Prompt string
	Points       *float64
	Decimals     *int
	Kind         lessons.AnswerKind
}

// An edit is a detour that replaces text in the notebook's code.
type edit struct {
	Name, Feedback string
	Replace        []string // the old text and the new, for one replacement after another

	key       string // such as mistakes.0
	isMistake bool
}

func readText(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return content, err
}

// parse reads a file, and checks what can be checked without the notebook.
func parse(path string, content []byte) (*file, error) {
	f := &file{path: path, lines: keyLines(content)}
	err := toml.NewDecoder(bytes.NewReader(content)).DisallowUnknownFields().Decode(f)
	if unknown, is := errors.AsType[*toml.StrictMissingError](err); is {
		line, _ := unknown.Errors[0].Position()
		return nil, fmt.Errorf("%s:%d: there is no key %s", path, line, strings.Join(unknown.Errors[0].Key(), "."))
	} else if malformed, is := errors.AsType[*toml.DecodeError](err); is {
		line, _ := malformed.Position()
		cause := wrongType.ReplaceAllString(strings.TrimPrefix(err.Error(), "toml: "), "this key cannot take a TOML $1")
		return nil, fmt.Errorf("%s:%d: %s", path, line, cause)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, cmp.Or(f.checkTop(), f.checkData(), f.checkQuestions(), f.checkEdits())
}

var wrongType = regexp.MustCompile(`cannot decode TOML (.+?) into .*`)

// keyLines returns the line of each key and table.
func keyLines(content []byte) map[string]int {
	var parser unstable.Parser
	lines, counts, table := map[string]int{}, map[string]int{}, ""
	for parser.Reset(content); parser.NextExpression(); {
		expression, line, parts := parser.Expression(), 0, []string{}
		for keys := expression.Key(); keys.Next(); {
			line, parts = parser.Shape(keys.Node().Raw).Start.Line, append(parts, string(keys.Node().Data))
		}
		switch key := strings.Join(parts, "."); expression.Kind {
		case unstable.ArrayTable:
			table = fmt.Sprintf("%s.%d.", key, counts[key])
			counts[key]++
			lines[strings.TrimSuffix(table, ".")] = line
		case unstable.Table:
			table, lines[key] = key+".", line
		default:
			lines[table+key] = line
		}
	}
	return lines
}

// errorAt returns an error at the line of a key, or else at that of its table.
func (f *file) errorAt(key, format string, args ...any) error {
	for f.lines[key] == 0 && strings.Contains(key, ".") {
		key = key[:strings.LastIndex(key, ".")]
	}
	return fmt.Errorf("%s:%d: %w", f.path, max(f.lines[key], 1), fmt.Errorf(format, args...))
}

// beside returns the path of a file that this one names.
func (f *file) beside(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(f.path), name)
}

// tables returns the names of the CSV files, in order.
func (f *file) tables() []string { return slices.Sorted(maps.Keys(f.Data)) }

var (
	variableName = regexp.MustCompile(`^[\pL_][\pL\p{Nd}_]*$`)
	tableName    = regexp.MustCompile(`^[\pL\pN][\pL\pN_. -]*\.csv$`)
	detourName   = regexp.MustCompile(`^[\pL\pN_-]+$`)
)

func (f *file) checkTop() error {
	switch {
	case f.Notebook == "":
		return f.errorAt("notebook", `name the solution, as in notebook = "solution.ipynb"`)
	case f.Task == "":
		return f.errorAt("task", `name the task sheet, as in task = "task.md"`)
	case f.Seed == "" && len(f.Settings) == 0:
		return f.errorAt("seed",
			`every student would get the same: name the variable that draws the data, as in seed = "seed"`)
	case f.Seed != "" && !variableName.MatchString(f.Seed):
		return f.errorAt("seed", "%q is not the name of a variable", f.Seed)
	case len(f.Questions) == 0:
		return f.errorAt("questions", "there are no [[questions]]")
	case len(f.Alternatives) > mostAlternatives:
		return f.errorAt(fmt.Sprint("alternatives.", mostAlternatives),
			"there may be %d alternatives at most", mostAlternatives)
	}
	for i, name := range f.Settings {
		if !variableName.MatchString(name) || slices.Index(f.Settings, name) < i {
			return f.errorAt("settings", "%q is not the name of a variable, or is listed twice", name)
		}
	}
	return nil
}

func (f *file) checkData() error {
	if len(f.Data) == 0 {
		return f.errorAt("data", `name the table that students get under [data], as in "data.csv" = "students"`)
	}
	taken := map[string]bool{}
	for _, name := range f.tables() {
		switch {
		case !tableName.MatchString(name):
			return f.errorAt("data."+name, `%q is not a plain file name that ends in .csv, such as "data.csv"`, name)
		case taken[strings.ToLower(name)] || taken[f.Data[name]]:
			return f.errorAt("data."+name, "%s has the name or the variable of another table", name)
		}
		taken[strings.ToLower(name)], taken[f.Data[name]] = true, true
	}
	return nil
}

func (f *file) checkQuestions() error {
	kinds := []lessons.AnswerKind{"", lessons.Decimal, lessons.Whole, lessons.YesOrNo, lessons.Label, lessons.Written}
	for i, q := range f.Questions {
		sameName := func(other question) bool { return strings.EqualFold(other.Name, q.Name) }
		switch key := fmt.Sprint("questions.", i); {
		case !variableName.MatchString(q.Name):
			return f.errorAt(key+".name", "a question's name must be that of a variable, and %q is not", q.Name)
		case slices.IndexFunc(f.Questions, sameName) < i:
			return f.errorAt(key+".name", "two questions are named %s", q.Name)
		case strings.TrimSpace(q.Prompt) == "":
			return f.errorAt(key+".prompt", "the question %s has no prompt", q.Name)
		case q.Points != nil && !(*q.Points >= 0 && *q.Points <= 1e6):
			return f.errorAt(key+".points", "points must be from 0 to a million")
		case q.Decimals != nil && (*q.Decimals < 0 || *q.Decimals > mostDecimals):
			return f.errorAt(key+".decimals", "decimals must be from 0 to %d", mostDecimals)
		case !slices.Contains(kinds, q.Kind):
			return f.errorAt(key+".kind", "kind must be one of %q", kinds[1:])
		}
	}
	return nil
}

func (f *file) checkEdits() error {
	for i := range f.Mistakes {
		f.Mistakes[i].key, f.Mistakes[i].isMistake = fmt.Sprint("mistakes.", i), true
	}
	for i := range f.Alternatives {
		f.Alternatives[i].key = fmt.Sprint("alternatives.", i)
	}
	all := slices.Concat(f.Mistakes, f.Alternatives)
	for i, e := range all {
		switch {
		case !detourName.MatchString(e.Name):
			return f.errorAt(e.key+".name", "a name has only letters, digits, _ and -, and %q is not one", e.Name)
		case slices.IndexFunc(all, func(other edit) bool { return other.Name == e.Name }) < i:
			return f.errorAt(e.key+".name", "the name %s is used twice", e.Name)
		case len(e.Replace) == 0 || len(e.Replace)%2 != 0:
			return f.errorAt(e.key+".replace",
				`replace takes the old text and the new, as in ["max_depth=3", "max_depth=None"]`)
		case e.isMistake && strings.TrimSpace(e.Feedback) == "":
			return f.errorAt(e.key+".feedback", "the mistake %s has no feedback", e.Name)
		}
	}
	return nil
}
