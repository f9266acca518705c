package frame_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
)

func TestMistakesPanicClearly(t *testing.T) {
	f := listings()
	for want, mistake := range map[string]func(){
		`no column "cost" among ["model" "price" "fraud"]`: func() { f.Drop("cost") },
		`column "model" holds text, not float`:             func() { f.Matrix() },
		`column "price" holds float, not int`:              func() { f.Row(0).Int("price") },
		`column "x" has 1 values for 5 rows`:               func() { f.With(frame.Ints("x", []int{1})) },
		`two columns are named "price"`: func() {
			f.GroupBy("model").Agg(frame.Min("price"), frame.Max("price"))
		},
		`a mask of 0 values for 5 rows`: func() { f.Filter(nil) },
		`key "model" holds text in one table and int`: func() {
			f.Merge(frame.New(frame.Ints("model", nil)), frame.Left)
		},
		`frame.QCut: the edges [0 0 1] are not`: func() {
			frame.Ints("n", []int{0, 0, 1}).QCut(frame.Quantiles{Count: 2})
		},
		`bins need a count or ascending edges`: func() {
			f.Column("price").Cut(frame.Bins{Edges: []float64{2, 1}})
		},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panicked with %s, want %s", got, want)
				}
			}()
			mistake()
		}()
	}
}

func TestNothingChangesATable(t *testing.T) {
	values := []float64{2, math.NaN(), 1}
	f := frame.New(frame.Floats("x", values), frame.Texts("word", []string{"b", "", "a"}), frame.Ints("n", []int{3, 2, 1}))
	want := f.String()
	values[0], f.Floats("x")[0], f.Ints("n")[0], f.Matrix("x").Data()[0], f.Columns()[0] = 9, 9, 9, 9, frame.Column{}
	f.FillFloats(0).FillTexts("c")
	f.FillTexts("a")
	f.Rename("x", "y")
	f.SortBy("x")
	f.Describe()
	f.GroupBy("word").Agg(frame.Median("x"))
	if got := f.String(); got != want {
		t.Errorf("became\n%s\nfrom\n%s", got, want)
	}
}

func TestNoRows(t *testing.T) {
	empty := listings().Head(0)
	for name, got := range map[string]*frame.Frame{
		"sort":     empty.SortBy().DropDuplicates().DropMissing().FillTexts("x").Dummies(),
		"group":    empty.GroupBy("model").Agg(frame.Median("price"), frame.Max("fraud")),
		"merge":    listings().Merge(empty, frame.Inner, "model"),
		"crosstab": empty.CrosstabShares("model", "fraud"),
		"counts":   empty.Column("price").Cut(frame.Bins{Count: 2}).ValueCounts(),
		"concat":   frame.Concat(empty, frame.Concat()),
	} {
		if got.Len() != 0 || got.Width() == 0 {
			t.Errorf("%s gave\n%v", name, got)
		}
	}
	price := empty.Column("price")
	undefined := []float64{price.Mean(), price.Std(), price.Median(), price.Max(), empty.Select("price").Corr().At(0, 0)}
	if slices.Contains(mlref.Map(undefined, math.IsNaN), false) {
		t.Errorf("statistics of nothing: %v", undefined)
	}
}

func TestExtremeKeys(t *testing.T) {
	ints := frame.New(frame.Ints("n", []int{0, math.MinInt, math.MaxInt, math.MaxInt - 1}))
	if got, want := ints.SortByDescending().Ints("n"), []int{math.MaxInt, math.MaxInt - 1, 0,
		math.MinInt}; !slices.Equal(got, want) {
		t.Errorf("sorted to %v", got)
	}
	floats := frame.New(frame.Floats("x", []float64{math.NaN(), 0, math.Inf(1), math.Copysign(0, -1), -math.NaN(),
		math.Inf(-1)}))
	if got := fmt.Sprint(floats.DropDuplicates().SortByDescending().Floats("x")); got != "[+Inf 0 -Inf NaN]" {
		t.Errorf("sorted to %v", got)
	}
}

func TestGroupsPartTheRows(t *testing.T) {
	var got []string
	for key, rows := range listings().GroupBy("model").All() {
		for row := range rows.Rows() {
			got = append(got, key.Text("model")+row.Text("fraud"))
		}
	}
	if want := []string{"Alfa0", "Alfa1", "Beta0", "Beta1", "Beta0"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBinsAreCodedByCodePoint(t *testing.T) {
	bins := frame.Floats("x", []float64{1, 2}).Cut(frame.Bins{Count: 2, Labels: []string{"low", "high"}})
	if codes, levels := bins.Codes(); fmt.Sprint(codes, levels) != "[1 0] [high low]" {
		t.Errorf("codes %v in %v", codes, levels)
	}
}
