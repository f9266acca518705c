package cli_test

import (
	"os"
	"testing/fstest"

	"github.com/coursecheck/coursecheck/lessons"
)

var (
	coinSeed   = lessons.Seed("seed", 1, "the generated tosses")
	coinTosses = lessons.File("tosses", "a file, whose size is the number of heads")
)

// coin generates its data so that its conclusion holds, unless it is given a file.
var coin = &lessons.Lesson{
	Name:   "coin",
	Params: []lessons.Parameter{coinSeed, coinTosses},
	Cases:  []lessons.Case{{Name: "real", Set: []string{"tosses=tosses.txt"}, Concludes: true}},
	Analyse: func(r *lessons.Run) {
		heads := 5 + int(coinSeed.Of(r))
		if file := coinTosses.Of(r); file != "" {
			heads = len(lessons.Must(os.ReadFile(file)))
		}
		r.Record("heads", heads)
	},
	Conclusions: []lessons.Conclusion{{
		Name: "biased", Statement: "heads come up more often", Planted: "the generator adds five heads",
		Holds: func(v *lessons.Values) bool { return v.Number("heads") > 5 },
	}},
	Files: fstest.MapFS{lessons.FiguresFile: {Data: []byte(lessons.FiguresHeader)}},
}

func init() { course = append(course, coin) }
