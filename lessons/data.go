package lessons

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"strconv"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
)

// previewRows is enough to recognise a data set in a diff.
const previewRows = 3

// Frame records a whole table, whose first column holds the keys.
func (r *Run) Frame(name string, data *frame.Frame) Table {
	table := r.Table(name, data.Names()...)
	for row := range data.Rows() {
		table.Add(mlref.Map(data.Columns(), func(c frame.Column) any { return cell(row, c) })...)
	}
	return table
}

// Rows records a whole table, with its rows numbered from 0.
func (r *Run) Rows(name string, data *frame.Frame) Table {
	return r.Frame(name, frame.New(frame.Ints("row", mlref.Range(data.Len()))).With(data.Columns()...))
}

// Data records a data set or one side of a split, so that a failure can say
// whether the data moved before any model did. It adds three results:
// NAME_shape, NAME_head and NAME_fingerprint.
func (r *Run) Data(name string, data *frame.Frame) {
	r.Table(name+"_shape", "axis", "size").Add("rows", data.Len()).Add("columns", data.Width())
	r.Rows(name+"_head", data.Head(previewRows))
	fingerprint := r.Table(name+"_fingerprint", "column", "missing", "checksum")
	for _, column := range data.Columns() {
		fingerprint.Add(column.Name(), mlref.Count(column.Missing(), true), checksum(column))
	}
}

func cell(row frame.Row, column frame.Column) any {
	switch name := column.Name(); {
	case row.Missing(name):
		return nil
	case column.Kind() == frame.Float:
		return row.Float(name)
	case column.Kind() == frame.Int:
		return row.Int(name)
	case column.Kind() == frame.Bool:
		return row.Bool(name)
	default:
		return row.Text(name)
	}
}

// checksum hashes exact values. No hash of floats survives last-bit noise, as
// some value always lies at a rounding boundary, so they get a weighted mean.
func checksum(column frame.Column) any {
	var lines []byte
	switch column.Kind() {
	case frame.Float:
		return weightedMean(column.Floats())
	case frame.Text:
		for _, text := range column.Texts() {
			lines = append(append(lines, text...), '\n')
		}
	default:
		for _, whole := range column.Ints() {
			lines = append(strconv.AppendInt(lines, int64(whole), 10), '\n')
		}
	}
	sum := sha256.Sum256(lines)
	return hex.EncodeToString(sum[:8])
}

// weightedMean gives each position its own weight between 1 and 2, so that the order of the values counts. Each value
// adds |v| + v/2: that is never negative, so nothing cancels, and it still depends on the sign.
func weightedMean(values []float64) float64 {
	const stride, period = 7919, 1009 // Two primes scatter the weights, which repeat only after 1009 rows.
	sum := 0.0
	for i, v := range values {
		if !math.IsNaN(v) {
			sum += (1 + float64(i*stride%period)/period) * (math.Abs(v) + v/2)
		}
	}
	return sum / float64(max(len(values), 1))
}
