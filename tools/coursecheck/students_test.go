package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/scoring"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/drift/twin"
)

var (
	classSize    = flag.Int("students", 3, "how many variants of each exercise are solved by the sheet")
	styledCount  = flag.Int("styled", 1, "how many of those are also solved in each harmless style")
	detourCount  = flag.Int("detoured", 1, "how many are also solved by each detour, and each unlisted slip")
	unlistedStep = flag.Int("unlisted-step", 4, "each exercise tries one in this many of the unlisted slips")
	onlyExercise = flag.String("exercise", "", "the one exercise to solve in Python, if not all")
	classSecret  = flag.String("secret", "1", "the secret that draws those variants")
)

// What the test counts.
const (
	bySheet       = "full marks by the sheet or an alternative"
	byStyle       = "full marks in a harmless style"
	listedNamed   = "listed slips that cost marks and are named"
	listedCertain = "listed slips that cost marks and are stated as fact"
	unlistedHint  = "unlisted slips that cost marks and get a possible diagnosis"
)

func TestStudentsGetTheMarksTheyDeserve(t *testing.T) {
	interpreter := pinnedPython(t)
	// The lessons run side by side, and their matrices are small.
	t.Setenv("OMP_NUM_THREADS", "1")
	t.Setenv("OPENBLAS_NUM_THREADS", "1")
	total := &rates{}
	t.Cleanup(func() {
		t.Logf("in all:\n%v", total)
		if total.share(listedNamed) < 0.9 {
			t.Error("want 90% of listed slips named")
		}
	})
	for _, l := range course {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			var classes []class
			for _, e := range l.Exercises {
				if *onlyExercise == "" || *onlyExercise == e.Name {
					classes = append(classes, assignClass(t, l, e, *classSize))
				}
			}
			if classes == nil {
				t.Skip("the lesson has no such exercise")
			}
			for i, solutions := range solveInPython(t, interpreter, l, classes) {
				own := &rates{}
				for _, s := range solutions {
					classes[i].judge(s, func(what string, hit bool) { own.add(what, hit); total.add(what, hit) })
				}
				t.Logf("%s: %.1f draws a student\n%v", classes[i].key.Exercise, classes[i].drawsEach(), own)
			}
		})
	}
}

// In float32, scikit-learn's Lasso drifts with each step. On this variant, 100,000 steps make it choose another alpha.
func TestFloat32ChoosesTheSameAlpha(t *testing.T) {
	interpreter, e := pinnedPython(t), *lessons.Must(scoring.Lesson.Exercise("regularisation"))
	variant := e.Draw(14443995108297869483, 649439510)
	e.Draw = func(uint64, uint32) lessons.Variant { return variant }
	c := assignClass(t, scoring.Lesson, &e, 1)
	for _, s := range solveInPython(t, interpreter, scoring.Lesson, []class{c})[0] {
		c.judge(s, func(string, bool) {})
	}
}

func TestNoAnswerIsGuessableForMostOfAClass(t *testing.T) {
	size := max(*classSize, 5)
	for _, l := range course {
		for _, e := range l.Exercises {
			c, most := assignClass(t, l, e, size), 0
			for i, q := range e.Questions {
				answers := mlref.Map(c.key.Entries, func(entry answerkey.Entry) string {
					return grade.Spell(q, entry.Honest[0].Answers[i])
				})
				for _, guess := range answers {
					if right := mlref.Count(answers, guess); guess != "" && right > most {
						most = right
					}
				}
			}
			t.Logf("%s: %.1f draws a student, and at most %d of %d share an answer", e.Name, c.drawsEach(), most, size)
			if 2*most > size {
				t.Errorf("%s: one guess is right for %d of %d students", e.Name, most, size)
			}
		}
	}
}

// A class is an exercise, assigned.
type class struct {
	*testing.T
	key      *answerkey.Key
	detector *grade.Detector
	folders  []string
}

func assignClass(t *testing.T, l *lessons.Lesson, e *lessons.Exercise, size int) class {
	folder, list := t.TempDir(), filepath.Join(t.TempDir(), "roster.csv")
	ids := mlref.Map(mlref.Range(size), func(i int) string { return fmt.Sprint("s", i) })
	write(t, list, "id\n"+strings.Join(ids, "\n"))
	// Enrolling into a key with a known secret makes the class repeatable.
	empty := answerkey.Key{
		ID: "class", Secret: *classSecret + e.Name, Lesson: l.Name, Exercise: e.Name, Questions: e.Questions,
	}
	if err := empty.Save(folder); err != nil {
		t.Fatal(err)
	}
	if _, err := assign.Run(l, e, lessons.Must(roster.Open(list, roster.Options{})), folder, assign.Options{}); err != nil {
		t.Fatal(err)
	}
	key := lessons.Must(answerkey.Open(folder))
	return class{t, key, grade.NewDetector(key), mlref.Map(ids, func(id string) string {
		return filepath.Join(folder, assign.StudentsFolder, id)
	})}
}

func (c class) drawsEach() float64 {
	draws := 0
	for _, entry := range c.key.Entries {
		draws += entry.Draw + 1
	}
	return float64(draws) / float64(len(c.key.Entries))
}

// ways returns each detour of the key alone, and all the alternatives together.
func (c class) ways() (ways [][]string) {
	var alternatives []string
	for _, d := range c.key.Detours {
		if d.Kind == answerkey.Alternative {
			alternatives = append(alternatives, d.Name)
		}
		ways = append(ways, []string{d.Name})
	}
	if len(alternatives) > 1 {
		ways = append(ways, alternatives)
	}
	return ways
}

// A solution is what one student got in Python, by one way of working.
type solution struct {
	Kind    string // sheet, harmless, listed or unlisted
	Way     []string
	Student int
	Answers map[string]golden.Value
}

// solveInPython returns the solutions of each class. One process gives them all, since importing scikit-learn takes
// longer than most solutions.
func solveInPython(t *testing.T, python twin.Interpreter, l *lessons.Lesson, classes []class) (solutions [][]solution) {
	var jobs []map[string]any
	for i, c := range classes {
		jobs = append(jobs, map[string]any{
			"exercise": c.key.Exercise, "folders": c.folders, "ways": c.ways(), "styled": *styledCount,
			"detoured": *detourCount, "unlisted_from": i % *unlistedStep, "unlisted_step": *unlistedStep,
		})
	}
	file := filepath.Join(t.TempDir(), "jobs.json")
	write(t, file, string(lessons.Must(json.Marshal(jobs))))
	scripts := fstest.MapFS{
		"habits.py":         {Data: lessons.Must(os.ReadFile("testdata/habits.py"))},
		lessons.StudentFile: {Data: lessons.Must(fs.ReadFile(l.Files, lessons.StudentFile))},
	}
	printed, err := python.Run(t.Context(), scripts, "habits.py", file)
	if err == nil {
		err = json.Unmarshal(printed, &solutions)
	}
	if err != nil {
		t.Fatal(err)
	}
	return solutions
}

// judge hands a solution in, rounded as the sheet asks, and checks its marks and its diagnosis.
func (c class) judge(s solution, count func(what string, hit bool)) {
	var sheet strings.Builder
	for _, q := range c.key.Questions {
		if value, given := s.Answers[q.Name]; given {
			fmt.Fprintf(&sheet, "%s = %s\n", q.Name, grade.Spell(q, value))
		}
	}
	answers := answer.Read(c.key.Questions, sheet.String())
	marks := grade.Mark(c.key, &c.key.Entries[s.Student], answers)
	// No script gives the written answers.
	full := slices.EqualFunc(c.key.Questions, marks.Questions, func(q lessons.Question, m grade.QuestionMark) bool {
		return q.Kind == lessons.Written || m.Verdict == grade.RightAnswer
	})
	taken := func(d grade.Diagnosis) bool { return len(s.Way) > 0 && slices.Contains(d.Detours, s.Way[0]) }
	certain := len(marks.Diagnoses) > 0 && marks.Diagnoses[0].Certain
	story := fmt.Sprintf("%s: by %v, s%d answers %q against %v, and is diagnosed %+v",
		c.key.Exercise, s.Way, s.Student, sheet.String(), marks.Way.Answers, marks.Diagnoses)

	if certain && !taken(marks.Diagnoses[0]) {
		c.Errorf("a false diagnosis is stated as fact: %s", story)
	}
	if flags := c.detector.Flags(s.Student, answers, marks); flags != nil {
		c.Errorf("own work is flagged for %q: %s", flags, story)
	}
	switch {
	case s.Kind == "sheet", s.Kind == "listed" && c.key.Detour(s.Way[0]).Kind == answerkey.Alternative:
		if count(bySheet, full); !full {
			c.Errorf("honest work loses marks: %s", story)
		}
	case s.Kind == "harmless":
		if count(byStyle, full); !full || marks.Diagnoses != nil {
			c.Errorf("a harmless style loses marks or is diagnosed: %s", story)
		}
	case full && s.Kind == "listed" && c.key.Detour(s.Way[0]).Kind == answerkey.Mistake:
		c.Errorf("a mistake earns full marks: %s", story)
	case full:
	case s.Kind == "listed":
		named := slices.ContainsFunc(marks.Diagnoses, taken)
		count(listedCertain, certain)
		if count(listedNamed, named); !named {
			c.Log(story)
		}
	default:
		count(unlistedHint, marks.Diagnoses != nil)
	}
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// rates are the outcomes of everything that is counted. They are safe for concurrent use.
type rates struct {
	mu   sync.Mutex
	hits map[string][]bool
}

func (r *rates) add(what string, hit bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.hits == nil {
		r.hits = map[string][]bool{}
	}
	r.hits[what] = append(r.hits[what], hit)
}

func (r *rates) share(what string) float64 {
	return float64(mlref.Count(r.hits[what], true)) / float64(len(r.hits[what]))
}

func (r *rates) String() string {
	return strings.Join(mlref.Map(slices.Sorted(maps.Keys(r.hits)), func(what string) string {
		return fmt.Sprintf("%s: %d of %d", what, mlref.Count(r.hits[what], true), len(r.hits[what]))
	}), "\n")
}
