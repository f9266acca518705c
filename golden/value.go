package golden

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// A Value is one metric, label or table cell. The zero value is null: a result
// that is undefined, such as the F1 of an empty segment.
type Value struct {
	v any // nil, float64, int64, bool or string
}

// ValueOf wraps nil, a number, a bool or a string. NaN becomes null, and the
// infinities become the labels "inf" and "-inf", which JSON can carry.
func ValueOf(v any) Value {
	if value, ok := v.(Value); ok || v == nil {
		return value
	}
	switch r := reflect.ValueOf(v); {
	case r.CanInt():
		return Value{r.Int()}
	case r.CanUint() && r.Uint() <= math.MaxInt64:
		return Value{int64(r.Uint())}
	case r.CanFloat():
		return floatValue(r.Float())
	case r.Kind() == reflect.Bool:
		return Value{r.Bool()}
	case r.Kind() == reflect.String:
		return Value{r.String()}
	}
	panic(fmt.Sprintf("golden: cannot record %v, a %[1]T", v))
}

func floatValue(f float64) Value {
	switch {
	case math.IsNaN(f):
		return Value{}
	case math.IsInf(f, 1):
		return Value{"inf"}
	case math.IsInf(f, -1):
		return Value{"-inf"}
	case f == 0:
		return Value{0.0} // The sign of a zero is only rounding noise.
	}
	return Value{f}
}

// Any returns nil, a float64, an int64, a bool or a string.
func (v Value) Any() any { return v.v }

// IsNull reports whether the value is undefined.
func (v Value) IsNull() bool { return v.v == nil }

// Number returns a float or whole value as a float.
func (v Value) Number() (number float64, ok bool) {
	switch v := v.v.(type) {
	case float64:
		return v, true
	case int64:
		return float64(v), true
	}
	return math.NaN(), false
}

// String spells the value as golden files do: text is quoted, and a float has
// its shortest exact digits, with a point or an exponent.
func (v Value) String() string {
	switch v := v.v.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(v)
	case float64:
		text := formatFloat(v)
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return text
	}
	return fmt.Sprint(v.v)
}

// Key spells the value as it names a row: text unquoted, and 1.0 as 1.
func (v Value) Key() string {
	switch v := v.v.(type) {
	case string:
		return v
	case float64:
		return formatFloat(v)
	}
	return v.String()
}

// formatFloat switches to an exponent where Python's repr does.
func formatFloat(f float64) string {
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// ParseValue reads what [Value.String] writes.
func ParseValue(text string) (Value, error) {
	switch text {
	case "null":
		return Value{}, nil
	case "true", "false":
		return Value{text == "true"}, nil
	}
	if strings.HasPrefix(text, `"`) {
		if label, err := strconv.Unquote(text); err == nil {
			return Value{label}, nil
		}
	} else if strings.Trim(text, "0123456789+-.eE") == "" {
		if !strings.Contains(text, ".") { // A failed ParseInt costs as much as the ParseFloat.
			if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
				return Value{whole}, nil
			}
		}
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return floatValue(f), nil
		}
	}
	return Value{}, fmt.Errorf("%.40q is not a number, a quoted label, true, false or null", text)
}

// MarshalJSON writes numbers as JSON numbers, at full precision.
func (v Value) MarshalJSON() ([]byte, error) {
	if label, ok := v.v.(string); ok {
		return json.Marshal(label)
	}
	return []byte(v.String()), nil
}

// UnmarshalJSON reads a number, a string, a bool or null.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	if data[0] == '"' {
		return json.Unmarshal(data, &v.v)
	}
	*v, err = ParseValue(string(data))
	return err
}
