package sklearn

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
)

// data is what Python passes as samples or targets: an array, a sparse matrix,
// a table or a list. It holds one of numbers, sparse, columns and records.
type data struct {
	shape   []int
	numbers []float64 // row by row, with NaN for a missing value
	levels  []string  // of a vector of text, sorted; its numbers are positions here
	whole   bool      // the numbers are integers, such as labels or row numbers
	truths  bool      // they stand for False and True
	sparse  *mlref.Matrix
	columns []*data                       // the vectors of a table whose columns differ in kind
	records mlref.List[preprocess.Record] // for a DictVectorizer

	names []any    // of a DataFrame's columns
	kinds []string // of a DataFrame's columns: NumPy's dtype.kind, or "C" for a category
}

// toData converts a Python value or a result of mlref.
func toData(value any) *data {
	switch v := value.(type) {
	case *data:
		return v
	case float64:
		return &data{numbers: []float64{v}}
	case int:
		return &data{numbers: []float64{float64(v)}, whole: true}
	case bool:
		return toData(mlref.Indicator([]bool{v})[0])
	case string:
		return &data{numbers: []float64{0}, levels: []string{v}, whole: true}
	case []float64:
		return &data{shape: []int{len(v)}, numbers: v}
	case []int:
		return &data{shape: []int{len(v)}, numbers: mlref.Floats(v), whole: true}
	case *mlref.Matrix:
		if v.Sparse() != nil {
			return &data{shape: []int{v.Len(), v.Width()}, sparse: v}
		}
		return &data{shape: []int{v.Len(), v.Width()}, numbers: v.Data()}
	case *frame.Frame:
		return beside(mlref.Map(v.Columns(), func(column frame.Column) *data {
			if column.Kind() == frame.Text {
				return fromList(mlref.Map(column.Texts(), func(text string) any {
					if text == "" {
						return math.NaN()
					}
					return text
				}))
			}
			return toData(column.Floats())
		}))
	case []any:
		return fromList(v)
	}
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice && list.Kind() != reflect.Array {
		refuse("%s as data", show(value))
	}
	return fromList(mlref.Map(mlref.Range(list.Len()), func(i int) any { return list.Index(i).Interface() }))
}

// fromList converts a list of values, or a list of rows.
func fromList(items []any) *data {
	vector := &data{shape: []int{len(items)}, numbers: make([]float64, len(items)), whole: true}
	var texts []string
	var places []int
	for i, item := range items {
		switch v := item.(type) {
		case nil:
			refuse("None among the data")
		case dict:
			return &data{shape: vector.shape, records: mlref.Map(items, namedValues)}
		case string:
			texts, places = append(texts, v), append(places, i)
		case float64, int, bool:
			_, isFloat := v.(float64)
			vector.numbers[i], vector.whole = number(v), vector.whole && !isFloat
		default:
			return fromRows(mlref.Map(items, itemsOf))
		}
	}
	if texts == nil {
		return vector
	}
	if len(texts)+mlref.Count(mlref.Map(vector.numbers, math.IsNaN), true) < len(items) {
		refuse("a column of both text and numbers")
	}
	levels, codes := mlref.Unique(texts)
	for k, i := range places {
		vector.numbers[i] = float64(codes[k])
	}
	vector.levels, vector.whole = levels, true
	return vector
}

func fromRows(rows [][]any) *data {
	if slices.ContainsFunc(rows, func(row []any) bool { return len(row) != len(rows[0]) }) {
		refuse("rows of different lengths")
	}
	return beside(mlref.Map(mlref.Range(len(rows[0])), func(j int) *data {
		return fromList(mlref.Map(rows, func(row []any) any { return row[j] }))
	}))
}

// itemsOf returns the items of a Python list, or the values or rows of an array.
func itemsOf(value any) []any {
	if items, ok := value.([]any); ok {
		return items
	}
	d := toData(value)
	switch len(d.shape) {
	case 0:
		refuse("%s in place of a list", show(value))
	case 1:
		return mlref.Map(d.numbers, d.item)
	}
	columns := mlref.Map(d.vectors(), func(column *data) []any { return itemsOf(column) })
	return mlref.Map(mlref.Range(d.Len()), func(i int) any {
		return mlref.Map(columns, func(column []any) any { return column[i] })
	})
}

// item returns the Python value that one of the numbers stands for.
func (d *data) item(v float64) any {
	switch {
	case math.IsNaN(v) || !d.whole:
		return v
	case d.truths:
		return v != 0
	case d.levels != nil:
		return d.levels[int(v)]
	}
	return int(v)
}

// beside joins vectors and matrices from left to right.
func beside(parts []*data) *data {
	if len(parts) == 0 {
		refuse("data without columns")
	}
	if len(parts) == 1 && len(parts[0].shape) == 2 {
		joined := *parts[0]
		return &joined
	}
	if !slices.ContainsFunc(parts, func(d *data) bool { return len(d.shape) != 2 || d.columns != nil }) {
		return toData(mlref.Beside(mlref.Map(parts, (*data).matrix)...))
	}
	columns := slices.Concat(mlref.Map(parts, (*data).vectors)...)
	return &data{shape: []int{parts[0].Len(), len(columns)}, columns: columns}
}

// Len returns the number of samples.
func (d *data) Len() int { return d.shape[0] }

// Take returns the given samples, in that order.
func (d *data) Take(rows []int) *data {
	taken := *d
	taken.shape = append([]int{len(rows)}, d.shape[1:]...)
	switch {
	case d.sparse != nil:
		taken.sparse = d.sparse.Take(rows)
	case d.records != nil:
		taken.records = d.records.Take(rows)
	case d.columns != nil:
		taken.columns = mlref.Map(d.columns, func(column *data) *data { return column.Take(rows) })
	default:
		taken.numbers = mlref.NewMatrix(d.Len(), len(d.numbers)/d.Len(), d.numbers).Take(rows).Data()
	}
	return &taken
}

// like returns a vector of other numbers that stand for the same kind of value.
func (d *data) like(numbers []float64) *data {
	return &data{shape: []int{len(numbers)}, numbers: numbers, levels: d.levels, whole: d.whole, truths: d.truths}
}

// vectors returns the columns.
func (d *data) vectors() []*data {
	switch {
	case len(d.shape) == 1:
		return []*data{d}
	case d.columns != nil:
		return d.columns
	}
	if d.isVast() {
		refuse(tooVast)
	}
	x := d.matrix().Dense()
	return mlref.Map(mlref.Range(x.Width()), func(j int) *data { return d.like(x.Col(j)) })
}

// vector returns the only column.
func (d *data) vector() *data {
	if len(d.shape) == 0 || len(d.shape) > 1 && d.shape[1] != 1 {
		refuse("several outputs")
	}
	return d.vectors()[0]
}

const (
	// mostDenseCells is the size of the largest sparse matrix that may be made dense, in 800 MB.
	mostDenseCells = 100_000_000
	tooVast        = "a sparse matrix that is too large to make dense"
)

func (d *data) isVast() bool {
	return d.sparse != nil && float64(d.shape[0])*float64(d.shape[1]) > mostDenseCells
}

func (d *data) hasText() bool {
	return d.levels != nil || slices.ContainsFunc(d.columns, (*data).hasText)
}

func (d *data) matrix() *mlref.Matrix {
	switch {
	case d.hasText():
		refuse("text in place of numbers")
	case len(d.shape) != 2:
		refuse("an array of %d dimensions in place of a matrix", len(d.shape))
	case d.sparse != nil:
		return d.sparse
	case d.columns != nil:
		return mlref.FromColumns(mlref.Map(d.columns, (*data).floats)...)
	}
	return mlref.NewMatrix(d.shape[0], d.shape[1], d.numbers)
}

func (d *data) floats() []float64 {
	if d.hasText() {
		refuse("text in place of numbers")
	}
	return d.vector().numbers
}

// ints returns a vector's class labels: its whole numbers, or the positions of its texts.
func (d *data) ints() []int {
	return mlref.Map(d.vector().numbers, func(v float64) int {
		if v != math.Trunc(v) {
			refuse("%v as a class label", v)
		}
		return int(v)
	})
}

// texts returns a vector of text, with "" for a missing value.
func (d *data) texts() []string {
	return mlref.Map(itemsOf(d.vector()), func(item any) string {
		text, _ := item.(string)
		return text
	})
}

// frame returns a table whose columns are named by their positions.
func (d *data) frame() *frame.Frame {
	var columns []frame.Column
	for j, column := range d.vectors() {
		switch name := strconv.Itoa(j); {
		case column.levels == nil:
			columns = append(columns, frame.Floats(name, column.numbers))
		case column.levels[0] == "":
			refuse("the empty string as a category")
		default:
			columns = append(columns, frame.Texts(name, column.texts()))
		}
	}
	return frame.New(columns...)
}

// aligned returns vectors of labels in which equal texts have equal numbers.
func aligned(vectors ...*data) []*data {
	vectors = mlref.Map(vectors, (*data).vector)
	levels, _ := mlref.Unique(slices.Concat(mlref.Map(vectors, func(d *data) []string { return d.levels })...))
	if len(levels) == 0 {
		return vectors
	}
	return mlref.Map(vectors, func(d *data) *data {
		recoded := d.like(mlref.Map(d.numbers, func(v float64) float64 {
			text, isText := d.item(v).(string)
			if !isText {
				return math.NaN()
			}
			position, _ := slices.BinarySearch(levels, text)
			return float64(position)
		}))
		recoded.levels, recoded.whole = levels, true
		return recoded
	})
}

// label returns the number that stands for a Python label in a vector, or NaN if none does.
func (d *data) label(value any) float64 {
	text, isText := value.(string)
	if !isText && d.levels == nil {
		return number(value)
	}
	if position, found := slices.BinarySearch(d.levels, text); found && isText {
		return float64(position)
	}
	return math.NaN()
}
