package lessons_test

import (
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
)

func soundLesson() *lessons.Lesson {
	return &lessons.Lesson{
		Name:        "toy",
		Params:      []lessons.Parameter{lessons.Int("n", 3, 1, 9, ""), lessons.Float("noise", 1e6, 0, 1e9, "")},
		Analyse:     func(*lessons.Run) {},
		Conclusions: []lessons.Conclusion{{Name: "c", Statement: "s", Holds: func(*lessons.Values) bool { return true }}},
		Cases:       []lessons.Case{{Name: "big", Set: []string{"n=9"}}},
		Exercises: []*lessons.Exercise{{
			Name:      "e",
			Questions: []lessons.Question{lessons.Ask("q", lessons.Whole, "")},
			Draw:      func(uint64, uint32) lessons.Variant { return lessons.Variant{} },
			Solve:     func(*lessons.Run, lessons.Variant) {},
		}},
	}
}

func TestABadDefinitionIsRefusedByName(t *testing.T) {
	if err := lessons.Validate(soundLesson()); err != nil {
		t.Fatal(err)
	}
	type lesson = *lessons.Lesson
	for want, spoil := range map[string]func(lesson){
		"lesson 2 has no name":               func(l lesson) { l.Name = "" },
		"two lessons are named toy":          func(l lesson) { l.Name = "toy" },
		"lesson bad: it has no Analyse":      func(l lesson) { l.Analyse = nil },
		"lesson bad: parameter 1 is nil":     func(l lesson) { l.Params[0] = nil },
		"two parameters are named n":         func(l lesson) { l.Params[1] = l.Params[0] },
		"parameter n: its default must be":   func(l lesson) { l.Params[0] = lessons.Int("n", 0, 1, 9, "") },
		`headline "t[1]" is neither`:         func(l lesson) { l.Headlines = []string{"t[1]"} },
		"conclusion c: it needs":             func(l lesson) { l.Conclusions[0].Holds = nil },
		"case ../up: its name":               func(l lesson) { l.Cases[0].Name = "../up" },
		`case big: bad has no parameter "m"`: func(l lesson) { l.Cases[0].Set = []string{"m=1"} },
		"exercise e: it needs":               func(l lesson) { l.Exercises[0].Solve = nil },
		"exercise e: question 1 has no name": func(l lesson) { l.Exercises[0].Questions[0].Name = "" },
		"exercise e: detour 1 is nil":        func(l lesson) { l.Exercises[0].Mistakes = []*lessons.Detour{nil} },
	} {
		bad := soundLesson()
		bad.Name = "bad"
		spoil(bad)
		if err := lessons.Validate(soundLesson(), bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
