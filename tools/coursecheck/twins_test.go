package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coursecheck/coursecheck/golden"
	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/drift/twin"
)

var (
	settingCount = flag.Int("settings", 3, "how many other settings each twin is compared on")
	settingSeed  = flag.Uint64("settings-seed", 1, "the seed that draws those settings")
)

// Besides every seed, these parameters vary.
var otherValues = map[string][]any{
	"listings": {1200, 1200, 200, 700, 2500},
	"noise":    {750, 0, 10, 200, 3000.5},
}

func drawSetting(random *rand.Rand, l *lessons.Lesson) (assignments []string) {
	for _, p := range l.Params {
		if d := p.Describe(); d.Role == lessons.SeedRole {
			assignments = append(assignments, fmt.Sprint(d.Name, "=", random.Uint32()))
		} else if values := otherValues[d.Name]; values != nil {
			assignments = append(assignments, fmt.Sprint(d.Name, "=", values[random.IntN(len(values))]))
		}
	}
	return assignments
}

func pinnedPython(t *testing.T) twin.Interpreter {
	interpreter := twin.Interpreter{Path: os.Getenv("COURSECHECK_PYTHON"), Timeout: time.Hour}
	if interpreter.Path == "" {
		t.Skip("COURSECHECK_PYTHON does not name the pinned Python; `make twins` runs this")
	}
	return interpreter
}

func TestTwinsAgreeOnOtherSettings(t *testing.T) {
	interpreter := pinnedPython(t)
	for _, l := range course {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(*settingSeed, 0))
			var (
				settings [][]string
				args     []string
			)
			for i := range *settingCount {
				settings = append(settings, drawSetting(random, l))
				args = append(args, "--each", strings.Join(settings[i], " "))
			}
			printed, err := interpreter.Run(t.Context(), l.Files, lessons.TwinFile, args...)
			if err != nil {
				t.Fatal(err)
			}
			outcomes := slices.Collect(bytes.Lines(printed))
			for i, setting := range settings {
				ours := lessons.Must(l.Run(lessons.Must(l.Set(setting...))))
				theirs := lessons.Must(lessons.ParseOutcome("the twin's output", outcomes[i]))
				if moved := golden.Compare(ours.Results, theirs.Results); moved != nil {
					t.Errorf("at %v, wanting mlref's results of the twin:\n%s", setting, golden.Explain(moved))
				}
			}
		})
	}
}
