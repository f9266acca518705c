package sklearn

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/coursecheck/coursecheck/mlref"
)

// A record is one call as record.py wrote it: a line of JSON, followed by the
// numbers of all its arrays as little-endian float64.
type record struct {
	Name, Method string
	Refused      string  // why the call could not be copied
	Seconds      float64 // that scikit-learn took
	Seed         *int    // of NumPy's global stream, if nothing had drawn from it yet
	Changed      []int   // the ids of the models that the call fitted

	// These four are Python values. Each is nil, a bool, an int, a float64, a
	// string, a []any, a dict, a *data or an *object.
	Owner, Arguments, Fitted, Result any

	numbers []byte
	single  bool // whether some array is float32
}

// A dict is a Python dictionary.
type dict = map[any]any

// An object is an estimator, a splitter, a scorer or a function, with its
// arguments. In a record's Fitted, it is a model with its attributes.
type object struct {
	name  string
	id    int // of a model that is as its last recorded fit left it; 0 if it was never fitted, and otherwise -1
	given map[string]any
	left  []any // the names of the arguments that stand at the installed release's defaults
}

// parse reads a record's header. Its values stay as JSON until decode.
func parse(text []byte) *record {
	header, numbers, _ := bytes.Cut(text, []byte("\n"))
	c := &record{numbers: numbers}
	decoder := json.NewDecoder(bytes.NewReader(header))
	decoder.UseNumber()
	if err := decoder.Decode(c); err != nil {
		refuse("a damaged record: %v", err)
	}
	return c
}

func (c *record) decode() {
	c.Owner, c.Arguments = c.value(c.Owner), c.value(c.Arguments)
	c.Fitted, c.Result = c.value(c.Fitted), c.value(c.Result)
	c.numbers = nil
}

func (c *record) value(encoded any) any {
	switch v := encoded.(type) {
	case json.Number:
		if n, err := strconv.Atoi(string(v)); err == nil {
			return n
		}
		return must(v.Float64())
	case []any:
		return mlref.Map(v, c.value)
	case map[string]any:
		return c.compound(v)
	}
	return encoded
}

func (c *record) compound(v map[string]any) any {
	name, _ := v["name"].(string)
	list := func(key string) []any {
		items, _ := c.value(v[key]).([]any)
		return items
	}
	shape := mlref.Map(list("shape"), as[int])
	switch v["kind"] {
	case "float":
		return must(strconv.ParseFloat(name, 64))
	case "dict":
		d, items := dict{}, list("items")
		for i, key := range list("names") {
			d[key] = items[i]
		}
		return d
	case "array":
		c.single = c.single || name == "f4"
		numbers := c.floats(as[int](c.value(v["start"])), shape)
		return &data{shape: shape, numbers: numbers, whole: name[0] != 'f', truths: name[0] == 'b'}
	case "sparse":
		parts := mlref.Map(list("items"), toData)
		return toData(mlref.NewSparse(shape[1], &mlref.Sparse{
			Starts:  parts[0].ints(),
			Columns: mlref.Map(parts[1].numbers, func(j float64) int32 { return int32(j) }),
			Values:  parts[2].numbers,
		}))
	case "table":
		table := beside(mlref.Map(list("items"), toData))
		table.names, table.kinds = list("names"), strings.Split(name, "")
		return table
	}
	o := &object{name: name, given: map[string]any{}, left: list("left")}
	o.id, _ = c.value(v["id"]).(int)
	given, _ := v["given"].(map[string]any)
	for key, item := range given {
		o.given[key] = c.value(item)
	}
	return o
}

func (c *record) floats(start int, shape []int) []float64 {
	size := 1
	for _, n := range shape {
		size *= n
	}
	stored := c.numbers[start:][:8*size]
	numbers := make([]float64, len(stored)/8)
	for i := range numbers {
		numbers[i] = math.Float64frombits(binary.LittleEndian.Uint64(stored[8*i:]))
	}
	return numbers
}
