package gradescope

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/translation"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
	"github.com/coursecheck/coursecheck/tools/internal/class/submission"
	"github.com/coursecheck/coursecheck/tools/internal/class/wording"
)

// Gradescope keeps the total from a student as long as they cannot see every test. So no test is ever hidden, and
// what is for the instructor alone goes to standard output, which is.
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

func newResults(output string) results {
	return results{
		Output: output, OutputFormat: "text", TestOutputFormat: "text", StdoutVisibility: hidden, Tests: []test{},
	}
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

// Autograde grades the submission under Gradescope's folder, /autograder, and writes the results whatever goes wrong.
// It prints flags and all that needs a person to instructor.
func Autograde(root string, instructor io.Writer) error {
	r := newResults("")
	var notes []string
	var language translation.Catalog
	key, err := answerkey.Open(filepath.Join(root, "source"))
	if err == nil {
		language = key.Language
		notes, err = r.grade(root, key)
	}
	if err != nil {
		r.Output, notes = apology(language, err), []string{err.Error()}
	}
	for _, note := range notes {
		fmt.Fprintln(instructor, "Needs a look:", note)
	}
	content, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(root, "results", "results.json"), content, 0o666)
}

// apology tells the student that there is no mark.
func apology(c translation.Catalog, cause error) string {
	if errors.Is(cause, roster.ErrUnknown) {
		return c.Say("Your email address is not on this assignment's roster, so this is not your mark. " +
			"Please tell your instructor.")
	}
	return c.Say("Your work could not be marked, so this is not your mark. Please tell your instructor.")
}

// grade fills in the results, and returns notes for the instructor.
func (r *results) grade(root string, key *answerkey.Key) (notes []string, err error) {
	student, err := submitter(filepath.Join(root, "submission_metadata.json"), roster.NewIndex(key.Students()))
	if err != nil {
		return nil, err
	}
	reader := submission.Reader{Questions: key.Questions, Language: key.Language}
	work := reader.ReadFolder(filepath.Join(root, "submission"))
	r.Output = key.Language.Say("Marks and feedback appear when grades are published.")
	r.Tests = append(r.Tests, readability(key.Language, key.Questions, work))
	if notes = slices.Clone(work.Doubts); work.Answers == nil {
		notes = append(notes, work.Problem)
		work.Answers = slices.Repeat([]answer.Answer{{State: answer.Blank}}, len(key.Questions))
	}

	marks := grade.Mark(key, &key.Entries[student], work.Answers)
	r.Score = marks.Score
	for i, m := range marks.Questions {
		if m.Verdict.Pending() {
			notes = append(notes, fmt.Sprintf("%s is %s: %s", m.Question, m.Verdict, cmp.Or(m.Answer, m.Cause)))
		}
		if q := key.Questions[i]; q.Kind != lessons.Written {
			right := m.Verdict == grade.RightAnswer
			r.Tests = append(r.Tests, test{q.Name, m.Points, q.Points, status(right), remarks(key, marks, i), afterPublished})
		}
	}
	return append(notes, grade.NewDetector(key).Flags(student, work.Answers, marks)...), nil
}

// submitter finds the student by email address or student id. The numeric id beside them is Gradescope's own. Several
// authors must all be in one group.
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
	first := -1
	for _, user := range metadata.Users {
		student, err := class.Find(user.Email)
		if sid, ok := user.SID.(string); ok && sid != "" && err != nil {
			student, err = class.Find(sid)
		}
		if err != nil {
			return -1, err
		}
		if first >= 0 && class.Group(student)[0] != first {
			return -1, errors.New("the submission's authors have different variants")
		}
		first = class.Group(student)[0]
	}
	if first < 0 {
		return -1, errors.New("the submission has no author")
	}
	return first, nil
}

// readability is all that a student sees at once. It is given no key, and so cannot tell whether an answer is right.
func readability(c translation.Catalog, questions []lessons.Question, work submission.Submission) test {
	var lines []string
	if work.Problem != "" {
		lines = append(lines, wording.Reason(c, work.Problem))
	}
	readable := work.Problem == "" && len(work.Doubts) == 0
	for i, a := range work.Answers {
		readable = readable && a.State == answer.Readable
		switch name := questions[i].Name; a.State {
		case answer.Readable:
			lines = append(lines, c.Say("The answer to {name} can be read.", name))
		case answer.Blank:
			lines = append(lines, c.Say("No answer to {name} was found.", name))
		default:
			reason := wording.Reason(c, a.Cause)
			lines = append(lines, c.Say("The answer to {name} cannot be read for certain: {reason}.", name, reason))
		}
	}
	if len(work.Doubts) > 0 {
		lines = append(lines, c.Say("Your instructor will check this mark, so it may change."))
	}
	for _, reason := range slices.Concat(work.Doubts, work.Notes) {
		lines = append(lines, wording.Reason(c, reason))
	}
	output := strings.Join(lines, "\n")
	return test{Name: c.Say("Your answers can be read"), Status: status(readable), Output: output, Visibility: visible}
}

// remarks is the feedback on one question.
func remarks(key *answerkey.Key, marks grade.Marks, question int) string {
	var lines []string
	c, m := key.Language, marks.Questions[question]
	if m.Answer != "" {
		lines = append(lines, c.Say("You answered:")+" "+m.Answer)
	}
	lines = append(lines, m.Verdict.Sentence(c))
	for _, d := range marks.Diagnoses {
		if slices.Contains(d.Questions, m.Question) {
			lines = append(lines, grade.Advice(key, d)...)
		}
	}
	if u := marks.Unexplained; u != nil && slices.Contains(u.Questions, m.Question) {
		lines = append(lines, u.Advice(c))
	}
	return strings.Join(lines, "\n")
}
