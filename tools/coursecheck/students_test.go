package main

import (
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/assign"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/drift/twin"
)

var (
	classSize   = flag.Int("students", 3, "how many variants of each exercise are solved by the sheet")
	detourCount = flag.Int("detoured", 1, "how many of those are also solved by each detour")
	classSecret = flag.String("secret", "1", "the secret that draws those variants")
)

func TestStudentsGetTheMarksTheyDeserve(t *testing.T) {
	interpreter := pinnedPython(t)
	// The exercises run side by side, and their matrices are small.
	t.Setenv("OMP_NUM_THREADS", "1")
	t.Setenv("OPENBLAS_NUM_THREADS", "1")
	var mistakes, ruledOut rate
	t.Cleanup(func() {
		t.Logf("named: %v mistakes, and %v ruled-out choices that cost marks", &mistakes, &ruledOut)
		if mistakes.share() < 0.95 || ruledOut.share() < 0.95 {
			t.Error("want at least 95% of each named")
		}
	})
	for _, l := range course {
		for _, e := range l.Exercises {
			t.Run(l.Name+"-"+e.Name, func(t *testing.T) {
				t.Parallel()
				c := assignClass(t, l, e)
				var honest, alternatives rate
				for _, r := range c.grade(c.solve(interpreter)) {
					honest.add(c.wantFullMarks(r, "the sheet"))
				}

				ways := detourWays(e)
				for i, sheets := range c.solveBy(interpreter, ways) {
					way := strings.Join(ways[i], " and ")
					for _, r := range c.grade(sheets) {
						switch kind := c.key.Detour(ways[i][0]).Kind; {
						case kind == answerkey.Alternative:
							alternatives.add(c.wantFullMarks(r, way))
						case kind == answerkey.Mistake:
							if c.hasFullMarks(r) {
								t.Errorf("by %s, %s earns full marks", way, r.ID)
							}
							mistakes.add(c.isNamed(r, way))
						case !c.hasFullMarks(r):
							ruledOut.add(c.isNamed(r, way))
						}
					}
				}
				t.Logf("full marks: %v by the sheet, %v by alternatives", &honest, &alternatives)
			})
		}
	}
}

// detourWays returns each detour alone, and all the alternatives together.
func detourWays(e *lessons.Exercise) [][]string {
	name := func(d *lessons.Detour) string { return d.Name }
	ways := slices.Collect(slices.Chunk(mlref.Map(slices.Concat(e.Alternatives, e.Mistakes, e.RuledOut), name), 1))
	if len(e.Alternatives) > 1 {
		ways = append(ways, mlref.Map(e.Alternatives, name))
	}
	return ways
}

// A class is an exercise, assigned.
type class struct {
	*testing.T
	files   fs.FS
	key     *answerkey.Key
	folders []string
}

func assignClass(t *testing.T, l *lessons.Lesson, e *lessons.Exercise) class {
	folder, list := t.TempDir(), filepath.Join(t.TempDir(), "roster.csv")
	ids := mlref.Map(mlref.Range(*classSize), func(i int) string { return fmt.Sprint("s", i) })
	write(t, list, "id\n"+strings.Join(ids, "\n"))
	// Enrolling into a key with a known secret makes the class repeatable.
	empty := answerkey.Key{ID: "class", Secret: *classSecret + e.Name, Lesson: l.Name, Exercise: e.Name, Questions: e.Questions}
	if err := empty.Save(folder); err != nil {
		t.Fatal(err)
	}
	report, err := assign.Run(l, e, lessons.Must(roster.Read(list, "")), folder, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	fit := rate{hits: len(ids), tries: len(ids)}
	for _, redraw := range report.Redraws {
		fit.tries += redraw.Count
	}
	t.Logf("screening accepts %v draws", &fit)
	return class{t, l.Files, lessons.Must(answerkey.Open(folder)), mlref.Map(ids, func(id string) string {
		return filepath.Join(folder, assign.StudentsFolder, id)
	})}
}

// solve returns everyone's answers, worked by the sheet.
func (c class) solve(interpreter twin.Interpreter) []string {
	sheets, err := interpreter.Student(c.Context(), c.files, c.key.Exercise, nil, c.folders)
	if err != nil {
		c.Fatal(err)
	}
	return sheets
}

// solveBy returns the first students' answers for each way. One process gives
// them all, since importing scikit-learn takes longer than most solutions.
func (c class) solveBy(interpreter twin.Interpreter, ways [][]string) [][]string {
	folders := c.folders[:min(*detourCount, len(c.folders))]
	if len(folders) == 0 {
		return nil
	}
	source, args := string(lessons.Must(fs.ReadFile(c.files, lessons.StudentFile))), []string{"--exercise", c.key.Exercise}
	for _, way := range ways {
		if !strings.Contains(source, strconv.Quote(way[0])) {
			c.Errorf("%s does not know the detour %s", lessons.StudentFile, way[0])
		}
		args = append(args, "--each", strings.Join(way, " "))
	}
	printed, err := interpreter.Run(c.Context(), c.files, lessons.StudentFile, append(args, folders...)...)
	if err != nil {
		c.Fatal(err)
	}
	sheets := mlref.Map(strings.Split("\n"+string(printed), "\n# ")[1:], func(sheet string) string { return "# " + sheet })
	return slices.Collect(slices.Chunk(sheets, len(folders)))
}

// grade hands in the first students' answers, and returns their results.
func (c class) grade(sheets []string) []grade.Result {
	submissions := c.TempDir()
	for i, sheet := range sheets {
		write(c.T, filepath.Join(submissions, c.key.Entries[i].ID+".txt"), sheet)
	}
	graded, err := grade.Run(grade.Job{Key: c.key, Sources: []string{submissions}})
	if err != nil {
		c.Fatal(err)
	}
	return graded.Results[:len(sheets)]
}

// hasFullMarks leaves aside the written answers, which no script gives.
func (c class) hasFullMarks(r grade.Result) bool {
	return slices.EqualFunc(c.key.Questions, r.Questions, func(q lessons.Question, m grade.QuestionMark) bool {
		return q.Kind == lessons.Written || m.Verdict == grade.RightAnswer
	})
}

func (c class) wantFullMarks(r grade.Result, way string) bool {
	if !c.hasFullMarks(r) || r.Flags != nil {
		c.Errorf("by %s, %s answers %v against %v, and is flagged for %q", way, r.ID, answers(r), r.Way.Answers, r.Flags)
	}
	return c.hasFullMarks(r)
}

// isNamed reports whether the diagnosis is that detour and no other. Variants
// are not screened for a ruled-out choice, so it may share its answers with another.
func (c class) isNamed(r grade.Result, detour string) bool {
	named := slices.Equal(r.Mistakes, []string{detour})
	if c.key.Detour(detour).Kind == answerkey.RuledOut {
		named = len(r.Diagnoses) == 1 && slices.Contains(r.Diagnoses[0].Detours, detour)
	}
	if !named {
		c.Logf("%s by %s is taken for %q: %v against %v", detour, r.ID, r.Mistakes, answers(r), r.Way.Answers)
	}
	return named
}

func answers(r grade.Result) []string {
	return mlref.Map(r.Questions, func(m grade.QuestionMark) string { return m.Answer })
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

type rate struct {
	mu          sync.Mutex
	hits, tries int
}

func (r *rate) add(hit bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.tries++; hit {
		r.hits++
	}
}

func (r *rate) share() float64 { return float64(r.hits) / float64(r.tries) }

func (r *rate) String() string { return fmt.Sprint(r.hits, " of ", r.tries) }
