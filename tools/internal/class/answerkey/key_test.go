package answerkey_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
)

// The first release wrote testdata/key.jsonl for fraud's final-model. Each line of testdata/scores.txt has a student,
// the score that this release gave, and the answers.
func TestAKeyOfTheFirstReleaseGradesAsItDid(t *testing.T) {
	key := lessons.Must(answerkey.Open("testdata"))
	for line := range strings.Lines(string(lessons.Must(os.ReadFile("testdata/scores.txt")))) {
		fields, sheet := strings.Fields(line), ""
		for i, q := range key.Questions {
			sheet += q.Name + " = " + fields[2+i] + "\n"
		}
		student := slices.IndexFunc(key.Entries, func(e answerkey.Entry) bool { return e.ID == fields[0] })
		marks := grade.Mark(key, &key.Entries[student], answer.Read(key.Questions, sheet))
		if fmt.Sprint(marks.Score) != fields[1] {
			t.Errorf("%s now scores %v", fields, marks.Score)
		}
	}
}

const smallKey = `{"format":1,"students":1,"questions":[{"name":"x","kind":"decimal","decimals":2,"points":1},` +
	`{"name":"y","kind":"label"}],"published":[{"answers":[0.5,"a"]}]}
{"id":"s1","honest":[{"answers":[0.25,"b"]}],"wrong":[{"by":["slip"],"answers":[3,null]}],"steps":[]}
`

func TestADamagedKeyIsRefused(t *testing.T) {
	for _, c := range []struct{ old, damaged, want string }{
		{`"format":1`, `"format":2`, "key has format 2"},
		{`"students":1`, `"students":2`, "key:3: the key is damaged"},
		{`[0.25,"b"]`, `[0.25]`, "key:2: the key is damaged"},
		{`"by":["slip"],`, ``, "key:2: the key is damaged"},
	} {
		_, err := answerkey.Decode("key", strings.NewReader(strings.Replace(smallKey, c.old, c.damaged, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("with %s for %s: got %v, want %s", c.damaged, c.old, err, c.want)
		}
	}
}

// Whatever opens as a key can be saved, opened again and marked against.
func FuzzDecode(f *testing.F) {
	f.Add(smallKey)
	f.Fuzz(func(t *testing.T, text string) {
		key, err := answerkey.Decode("key", strings.NewReader(text))
		if err != nil {
			return
		}
		var saved bytes.Buffer
		if err := key.Encode(&saved); err != nil {
			t.Fatal(err)
		}
		if again, err := answerkey.Decode("saved", &saved); err != nil || len(again.Entries) != len(key.Entries) {
			t.Fatalf("the saved key does not open whole: %v", err)
		}
		detector := grade.NewDetector(key)
		for i, entry := range key.Entries {
			for _, way := range slices.Concat(entry.Honest, entry.Wrong) {
				sheet := ""
				for j, q := range key.Questions {
					sheet += q.Name + " = " + grade.Spell(q, way.Answers[j]) + "\n"
				}
				answers := answer.Read(key.Questions, sheet)
				detector.Flags(i, answers, grade.Mark(key, &entry, answers))
			}
		}
	})
}
