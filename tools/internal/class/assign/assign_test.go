package assign

import (
	"archive/zip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/classtest"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/outbox"
	"github.com/coursecheck/coursecheck/tools/internal/class/roster"
)

func must[T any](value T, err error) T { return lessons.Must(value, err) }

func TestWhatIsHandedOutEarnsTheKey(t *testing.T) {
	folder, list := t.TempDir(), "Identifier,Full name,Email address\n"
	for i := range 10 {
		list += fmt.Sprintf("Participant %d,Студент_%[1]d,s%[1]d@example.org\n", i)
	}
	path := filepath.Join(t.TempDir(), "worksheet.csv")
	os.WriteFile(path, []byte(list), 0o600)
	l := classtest.Parcels()
	must(Run(l, l.Exercises[0], must(roster.Open(path, roster.Options{})), folder, Options{}))

	if mode := must(os.Stat(filepath.Join(folder, answerkey.File))).Mode(); mode.Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the key's mode is %v", mode)
	}
	key, moodle := must(answerkey.Open(folder)), must(zip.OpenReader(filepath.Join(folder, outbox.MoodleZip)))
	defer moodle.Close()
	if len(moodle.File) != 5*len(key.Entries) {
		t.Errorf("Moodle's zip has %d files", len(moodle.File))
	}
	for i, entry := range key.Entries {
		read := func(name string) []byte {
			return must(io.ReadAll(must(moodle.Open(fmt.Sprintf("Студент %d_%[1]d_assignsubmission_file_/%s", i, name)))))
		}
		weights := must(must(tablefile.Parse("", read("data.csv"), tablefile.Options{})).Frame()).Column("weight")
		text := fmt.Sprintf("%s\nmean = %.3f\nspread = %.3f", read(answersFile), weights.Mean(), weights.Std())
		if marks := grade.Mark(key, &entry, answer.Read(key.Questions, text)); marks.Score != 4 {
			t.Errorf("%s gets %+v", entry.ID, marks)
		}
		for _, name := range []string{taskFile, variantFile, answersFile} {
			if given := string(read(name)); strings.Contains(given, key.Secret) || strings.Contains(given, fmt.Sprintf("%.3f", weights.Mean())) {
				t.Errorf("%s gives away the secret or an answer", name)
			}
		}
	}
}

var (
	slip     = &lessons.Detour{Name: "slip"}
	polished = &lessons.Detour{Name: "polished"}
)

// coarse has a hundred possible keys, and each kind of unfit variant among them.
func coarse() *lessons.Exercise {
	return &lessons.Exercise{
		Name:      "coarse",
		Questions: []lessons.Question{{Name: "x", Kind: lessons.Decimal, Noise: 0.1}, {Name: "costly", Kind: lessons.Whole}},
		Draw: func(seed uint64, _ uint32) lessons.Variant {
			return lessons.Variant{Settings: map[string]any{"x": float64(seed%1000) / 10}}
		},
		Solve: func(r *lessons.Run, v lessons.Variant) {
			x := v.Settings["x"].(float64)
			r.Require(x > 10, "x is large")
			switch {
			case r.Takes(slip) && r.Takes(polished) && x > 80: // the alternative undoes the mistake
			case r.Takes(slip) && x > 20:
				x += 3
			}
			if r.Record("x", x); !r.Takes(lessons.Preview) {
				r.Record("costly", 1)
			}
		},
		Mistakes:     []*lessons.Detour{slip},
		Alternatives: []*lessons.Detour{polished},
	}
}

func dealTo(e *lessons.Exercise, students int) ([]answerkey.Entry, error) {
	entries := make([]answerkey.Entry, students)
	for i := range entries {
		entries[i].ID = fmt.Sprint(i)
	}
	return entries, newDealer(e, &answerkey.Key{Secret: "fixed", Questions: e.Questions}).deal(entries, func() {})
}

func TestScreening(t *testing.T) {
	entries, seen := must(dealTo(coarse(), 40)), map[int]bool{}
	for _, entry := range entries {
		x, _ := entry.Honest[0].Answers[0].Number()
		if tenths := int(10*x+0.5) % 10; x <= 20 || x > 80 || 4 <= tenths && tenths <= 6 || seen[int(x+0.5)] || entry.Honest[0].Answers[1].IsNull() {
			t.Errorf("student %s got %+v", entry.ID, entry.Honest)
		}
		seen[int(x+0.5)] = true
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !reflect.DeepEqual(entries, must(dealTo(coarse(), 40))) {
		t.Error("the variants depend on the number of cores")
	}
}

func TestNoFitVariant(t *testing.T) {
	e := coarse()
	e.Mistakes = append(e.Mistakes, &lessons.Detour{Name: "harmless"})
	e.Draw = func(uint64, uint32) lessons.Variant { return lessons.Variant{Settings: map[string]any{"x": 50.0}} }
	if _, err := dealTo(e, 3); err == nil || !strings.HasSuffix(err.Error(), "the commonest cause: the mistake harmless could earn full marks") {
		t.Errorf("got %v", err)
	}
}
