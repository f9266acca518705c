package homework

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/coursecheck/coursecheck/lessons/material/kernel"
)

// Student solves the exercise from the files in each student's folder, and returns the lines that would be handed in
// for each.
func (h *Homework) Student(folders []string) (sheets []string, err error) {
	for _, folder := range folders {
		given, err := h.readFolder(folder)
		if err != nil {
			return nil, err
		}
		p, err := h.solving(nil, given)
		if err != nil {
			return nil, err
		}
		runs, err := h.run(p, given, kernel.Conditions{})
		if err != nil {
			return nil, fmt.Errorf("on the data in %s: %w", folder, err)
		}
		var sheet strings.Builder
		for i, name := range p.ask {
			fmt.Fprintf(&sheet, "%s = %s\n", name, runs[0][i].Key())
		}
		sheets = append(sheets, sheet.String())
	}
	return sheets, nil
}

func (h *Homework) readFolder(folder string) (given map[string]any, err error) {
	path := filepath.Join(folder, "variant.json")
	settings, err := readText(path)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(settings))
	decoder.UseNumber() // so that a seed stays a whole number
	given = map[string]any{}
	if err := decoder.Decode(&given); err != nil || given == nil {
		return nil, fmt.Errorf("%s is damaged: delete it, and run assign again", path)
	}
	for _, name := range h.tables() {
		text, err := readText(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		given[name] = string(text)
	}
	return given, nil
}
