package assign

import (
	"errors"
	"fmt"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
)

func TestACommonAnswerIsRationed(t *testing.T) {
	// Left to chance, seven students in ten would get the degree 3. Nothing can vary the number of rows.
	degrees := []int{3, 3, 3, 3, 3, 3, 3, 2, 4, 5}
	for question, forMost := range map[string]bool{"degree": false, "rows": true} {
		e := &lessons.Exercise{
			Questions: []lessons.Question{lessons.Ask(question, lessons.Whole, ""), lessons.Ask("seed", lessons.Whole, "")},
			Draw: func(seed uint64, _ uint32) lessons.Variant {
				return lessons.Variant{Settings: map[string]any{"seed": int(seed % 1e9)}}
			},
			Solve: func(r *lessons.Run, v lessons.Variant) {
				r.Record("seed", v.Settings["seed"])
				r.Record("degree", degrees[v.Settings["seed"].(int)%len(degrees)])
				r.Record("rows", 3)
			},
		}
		entries, threes := make([]answerkey.Entry, 50), 0
		for i := range entries {
			entries[i].ID = fmt.Sprint(i)
		}
		if err := newDealer(e, &answerkey.Key{Secret: "fixed", Questions: e.Questions}).deal(entries, func() {}); err != nil {
			t.Fatal(err)
		}
		for _, entry := range entries {
			if entry.Honest[0].Answers[0].Key() == "3" {
				threes++
			}
		}
		if (2*threes > len(entries)) != forMost {
			t.Errorf("%s is 3 for %d of 50 students", question, threes)
		}
	}
}

func TestAnExerciseThatCannotBeSolvedIsNotRedrawn(t *testing.T) {
	draws := 0
	e := &lessons.Exercise{Draw: func(uint64, uint32) lessons.Variant { draws++; panic(lessons.ErrCannotSolve) }}
	err := newDealer(e, &answerkey.Key{}).deal(make([]answerkey.Entry, 1), func() {})
	if !errors.Is(err, lessons.ErrCannotSolve) || draws != 1 {
		t.Errorf("got %v after %d draws", err, draws)
	}
}
