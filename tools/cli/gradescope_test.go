package cli_test

import (
	"archive/zip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/gradescope"
)

const sampleClass = "../../docs/sample-class"

type gradescopeResults struct {
	Score  *float64
	Output string
	Tests  []struct{ Name, Status, Output, Visibility string }

	StdoutVisibility string `json:"stdout_visibility"`
	stdout           string
}

// beforePublication returns what Gradescope shows a student at once.
func (r gradescopeResults) beforePublication() (shown []any) {
	for _, test := range r.Tests {
		if test.Visibility == "visible" {
			shown = append(shown, test)
		}
	}
	return append(shown, r.Output)
}

// TestGradescopeBundle runs the bundle on a copy of Gradescope's folders. Its
// program is a script that calls the stories' coursecheck.
func TestGradescopeBundle(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the bundle needs sh")
	}
	root, key := t.TempDir(), lessons.Must(answerkey.Open(sampleClass+"/assignment"))
	put := func(name, content string) {
		if err := atomicfile.Write(filepath.Join(root, name), []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	get := func(path string) string { return string(lessons.Must(os.ReadFile(path))) }
	bundle := string(lessons.Must(gradescope.Bundle(key, []byte("#!/bin/sh\nexec coursecheck \"$@\"\n"))))
	if err := os.CopyFS(root+"/source", lessons.Must(zip.NewReader(strings.NewReader(bundle), int64(len(bundle))))); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(get(root+"/source/"+answerkey.File), key.Secret) {
		t.Error("the bundle holds the secret")
	}
	put("run_autograder", get(root+"/source/run_autograder"))
	submit := func(email, answers string) (r gradescopeResults) {
		put("submission_metadata.json", `{"users": [{"email": "`+email+`", "id": 1}], "assignment": {"total_points": "5.0"}}`)
		put("submission/answers.txt", answers)
		stdout, _ := exec.Command("sh", root+"/run_autograder").Output()
		r.stdout = string(stdout)
		if err := json.Unmarshal([]byte(get(root+"/results/results.json")), &r); err != nil || r.Score == nil {
			t.Fatalf("the results have no score: %v", err)
		}
		// By docs/specs.md of Gradescope's autograder_samples, a hidden test keeps the total from the student for good.
		for _, test := range r.Tests {
			if test.Visibility != "visible" && test.Visibility != "after_published" {
				t.Errorf("%q is %s", test.Name, test.Visibility)
			}
		}
		if r.StdoutVisibility != "hidden" || strings.Contains(get(root+"/results/results.json"), "variant of") {
			t.Errorf("the student can see what is for the instructor: %+v", r)
		}
		return r
	}

	answers := get(sampleClass + "/submissions/s01/answers.txt")
	right, copied := submit("S01@example.org", answers), submit("s07@example.org", answers)
	if *right.Score != 5 || *copied.Score != 0 || !reflect.DeepEqual(right.beforePublication(), copied.beforePublication()) {
		t.Errorf("only the hidden parts may differ:\n%+v\n%+v", right, copied)
	}
	if !strings.Contains(copied.stdout, "variant of s01") {
		t.Errorf("the instructor reads %q", copied.stdout)
	}
	r := submit("s01@example.org", "test_f1 = abc")
	if !strings.Contains(r.Tests[0].Output, "test_f1 cannot be read") || !strings.Contains(r.stdout, "test_f1 is unreadable") {
		t.Errorf("an unreadable answer gives %+v", r)
	}
	if r := submit("s99@example.org", answers); !strings.Contains(r.Output, "not on this assignment's roster") {
		t.Errorf("a stranger gets %+v", r)
	}
	put("source/coursecheck", "#!/bin/sh\nexit 1\n")
	if r := submit("s01@example.org", answers); !strings.Contains(r.Output, "this is not your mark") {
		t.Errorf("a crash gives %+v", r)
	}
	if _, err := gradescope.LinuxBinary(root+"/source/coursecheck", ""); err == nil || !strings.Contains(err.Error(), "GOOS=linux") {
		t.Errorf("a script passes for a Linux program: %v", err)
	}
}
