package datasets

import (
	_ "embed"
	"math"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// Each is a string of its own, so that the linker drops the unused ones.
var (
	//go:embed data/iris.csv
	irisCSV string
	//go:embed data/wine.csv
	wineCSV string
	//go:embed data/breast_cancer.csv
	breastCancerCSV string
	//go:embed data/digits.csv
	digitsCSV string
	//go:embed data/diabetes.csv
	diabetesCSV string
)

// A Dataset is a table of samples with a target for each. Every call of a
// loader returns a new copy.
type Dataset[Y int | float64] struct {
	X            *mlref.Matrix
	Y            []Y
	FeatureNames []string
	TargetNames  []string // of the classes 0, 1…; nil for regression
}

// Iris returns 4 measurements of 150 flowers of 3 species (Fisher, 1936).
func Iris() Dataset[int] { return load[int](irisCSV, "setosa", "versicolor", "virginica") }

// Wine returns 13 chemical measurements of 178 wines from 3 cultivars (Forina
// and others).
func Wine() Dataset[int] { return load[int](wineCSV, "class_0", "class_1", "class_2") }

// BreastCancer returns 30 features of the cell nuclei of 569 tumours (Wolberg,
// Mangasarian and Street, 1995). Class 0 is malignant.
func BreastCancer() Dataset[int] { return load[int](breastCancerCSV, "malignant", "benign") }

// Digits returns 1,797 handwritten digits of 8×8 pixels, each from 0 to 16
// (Alpaydin and Kaynak, 1998).
func Digits() Dataset[int] { return load[int](digitsCSV, strings.Split("0123456789", "")...) }

// Diabetes returns 10 measurements of 442 patients, and how far their disease
// had progressed a year later (Efron, Hastie, Johnstone and Tibshirani, 2004).
// Each column is centred and scaled to unit length.
func Diabetes() Dataset[float64] {
	d := UnscaledDiabetes()
	means, sds := stats.ColumnMeans(d.X), stats.ColumnStds(d.X, 0)
	root := math.Sqrt(float64(d.X.Len()))
	for i := range d.X.Len() {
		row := d.X.Row(i)
		for j, v := range row {
			row[j] = (v - means[j]) / sds[j] / root
		}
	}
	return d
}

// UnscaledDiabetes is [Diabetes] in the original units.
func UnscaledDiabetes() Dataset[float64] { return load[float64](diabetesCSV) }

func load[Y int | float64](csv string, targetNames ...string) Dataset[Y] {
	header, body, _ := strings.Cut(csv, "\n")
	names := strings.Split(header, ",")
	rows, cols := strings.Count(body, "\n"), len(names)-1
	x, y := make([]float64, 0, rows*cols), make([]Y, 0, rows)
	for line := range strings.Lines(body) {
		start := 0
		for end := range len(line) {
			if line[end] == ',' {
				x, start = append(x, number(line[start:end])), end+1
			}
		}
		y = append(y, Y(number(strings.TrimSpace(line[start:]))))
	}
	return Dataset[Y]{mlref.NewMatrix(rows, cols, x), y, names[:cols], targetNames}
}

func number(field string) float64 {
	v, err := strconv.ParseFloat(field, 64)
	if err != nil {
		panic("datasets: damaged data: " + err.Error())
	}
	return v
}
