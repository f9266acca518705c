package gradescope

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
)

// Gradescope keeps the total from a student while any test is not visible.
const (
	visible        = "visible"
	afterPublished = "after_published"
	hidden         = "hidden"
)

type results struct {
	Score            float64 `json:"score"`
	Output           string  `json:"output"`
	OutputFormat     string  `json:"output_format"`
	TestOutputFormat string  `json:"test_output_format"`
	StdoutVisibility string  `json:"stdout_visibility"`
	Tests            []test  `json:"tests"`
}

type test struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"`
	Output     string  `json:"output"`
	Visibility string  `json:"visibility"`
}

func status(passed bool) string {
	if passed {
		return "passed"
	}
	return "failed"
}

// Autograde grades the submission under Gradescope's folder, /autograder, and
// writes the results whatever goes wrong.
func Autograde(root string) error {
	r := results{OutputFormat: "text", TestOutputFormat: "text", StdoutVisibility: hidden, Tests: []test{}}
	if err := r.grade(root); err != nil {
		r.Output = "Your work could not be marked, so this is not your mark. Please tell your instructor."
		r.tellInstructor(err.Error())
		if errors.Is(err, roster.ErrUnknown) {
			r.Output = "Your email address is not on this assignment's roster, so this is not your mark. Please tell your instructor."
		}
	}
	content, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(root, "results", "results.json"), content, 0o666)
}

func (r *results) tellInstructor(note string) {
	r.Tests = append(r.Tests, test{Name: "For the instructor", Status: status(false), Output: note, Visibility: hidden})
}

func (r *results) grade(root string) error {
	key, err := answerkey.Open(filepath.Join(root, "source"))
	if err != nil {
		return err
	}
	student, err := submitter(filepath.Join(root, "submission_metadata.json"), roster.NewIndex(key.Students()))
	if err != nil {
		return err
	}
	work := submission.Reader{Questions: key.Questions}.ReadFolder(filepath.Join(root, "submission"))
	r.Output = "Marks and feedback appear when grades are published."
	r.Tests = append(r.Tests, readability(key.Questions, work))
	if work.Answers == nil {
		work.Answers = slices.Repeat([]answer.Answer{{State: answer.Blank}}, len(key.Questions))
	}

	marks := grade.Mark(key, &key.Entries[student], work.Answers)
	r.Score = marks.Score
	notes := grade.NewDetector(key).Flags(student, work.Answers, marks)
	for i, m := range marks.Questions {
		if m.Verdict.Pending() {
			notes = append(notes, fmt.Sprintf("%s is %s: %s", m.Question, m.Verdict, cmp.Or(m.Answer, m.Cause)))
		}
		if q := key.Questions[i]; q.Kind != lessons.Written {
			r.Tests = append(r.Tests, test{q.Name, m.Points, q.Points, status(m.Verdict == grade.RightAnswer), remarks(key, marks, i), afterPublished})
		}
	}
	if notes != nil {
		r.tellInstructor(strings.Join(notes, "\n"))
	}
	return nil
}

// submitter finds the student by email address or student id. The numeric id
// beside them is Gradescope's own.
func submitter(path string, class *roster.Index) (int, error) {
	var metadata struct {
		Users []struct {
			Email string `json:"email"`
			SID   any    `json:"sid"`
		} `json:"users"`
	}
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, &metadata)
	}
	if err != nil {
		return -1, fmt.Errorf("reading the submission's metadata: %w", err)
	}
	if len(metadata.Users) != 1 {
		return -1, fmt.Errorf("the submission has %d authors, and a variant is one student's", len(metadata.Users))
	}
	student, err := class.Find(metadata.Users[0].Email)
	if sid, ok := metadata.Users[0].SID.(string); ok && sid != "" && err != nil {
		return class.Find(sid)
	}
	return student, err
}

// readability is all that a student sees at once. It is given no key.
func readability(questions []lessons.Question, work submission.Submission) test {
	var lines []string
	if work.Problem != "" {
		lines = append(lines, work.Problem)
	}
	readable := work.Problem == ""
	for i, a := range work.Answers {
		if a.State == answer.Readable {
			lines = append(lines, questions[i].Name+": readable")
			continue
		}
		readable = false
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%s: %s: %s", questions[i].Name, a.State, a.Cause), ": "))
	}
	return test{Name: "Your answers can be read", Status: status(readable), Output: strings.Join(append(lines, work.Notes...), "\n"), Visibility: visible}
}

func remarks(key *answerkey.Key, marks grade.Marks, question int) string {
	m := marks.Questions[question]
	lines := []string{strings.TrimPrefix(fmt.Sprintf("%s: %s", m.Answer, m.Verdict), ": ")}
	for _, d := range marks.Diagnoses {
		for i := 0; i < len(d.Detours) && slices.Contains(d.Questions, m.Question); i++ {
			lines = append(lines, d.Detours[i]+": "+key.Detour(d.Detours[i]).Feedback)
		}
	}
	return strings.Join(lines, "\n")
}
