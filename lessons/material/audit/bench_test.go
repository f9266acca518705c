package audit_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/audit"
	"github.com/coursecheck/coursecheck/lessons/material/document"
)

// BenchmarkNotebook10MB audits notebooks that are 10 MB of one kind of cell.
func BenchmarkNotebook10MB(b *testing.B) {
	x := courseText(b, "fraud")
	random := rand.New(rand.NewPCG(1, 1))
	printed := func(line func(i int) string) map[string]any {
		lines := make([]string, 200)
		for i := range lines {
			lines[i] = line(i)
		}
		return map[string]any{"cell_type": "code", "outputs": []any{map[string]any{"output_type": "stream", "text": lines}}}
	}
	for name, cell := range map[string]func() map[string]any{
		"images": func() map[string]any {
			image := map[string]any{"image/png": strings.Repeat("iVBORw0K", 10_000)}
			return map[string]any{"cell_type": "code", "outputs": []any{map[string]any{"output_type": "display_data", "data": image}}}
		},
		"log": func() map[string]any {
			return printed(func(i int) string {
				return fmt.Sprintf("epoch %d: train f1 %.4f, test accuracy %.3f\n", i, random.Float64(), random.Float64())
			})
		},
		"varied": func() map[string]any {
			words := strings.Fields("the test train forest price of model error rows mean is fraud recall with a f1")
			return printed(func(int) (line string) {
				for range 8 {
					line += words[random.IntN(len(words))] + " "
				}
				return fmt.Sprintf("%s%.3f %d\n", line, random.Float64(), random.IntN(1000))
			})
		},
		"text": func() map[string]any {
			return map[string]any{"cell_type": "markdown", "source": strings.SplitAfter(strings.Join(x.lines, "\n\n"), "\n")}
		},
	} {
		var cells []json.RawMessage
		for size := 0; size < 10<<20; size += len(cells[len(cells)-1]) {
			cells = append(cells, lessons.Must(json.Marshal(cell())))
		}
		data := lessons.Must(json.Marshal(map[string]any{"cells": cells}))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				report := x.Check(lessons.Must(document.Parse("a.ipynb", data, nil)))
				b.ReportMetric(float64(len(report.Findings)), "numbers")
				b.ReportMetric(float64(report.Counts[audit.Wrong]), "wrong")
			}
		})
	}
}
