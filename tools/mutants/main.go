// Mutants shows that the lessons' tests catch regressions in mlref. It applies
// each to a scratch copy of one file, and prints the first step that moved in
// each lesson. An argument filters the mutants by a regular expression.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
)

func main() {
	if err := run(strings.Join(os.Args[1:], " ")); err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(1)
	}
}

func run(filter string) error {
	wanted, err := regexp.Compile(filter)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "mutants")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	checkout := lessons.FindCheckout()
	if output, err := testLessons(checkout); err != nil {
		return fmt.Errorf("the lessons fail as they are:\n%s", output)
	}
	tried, missed := 0, 0
	for _, m := range mutants {
		if !wanted.MatchString(m.name) {
			continue
		}
		steps, err := m.try(checkout, scratch)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		verdict := "caught"
		if tried++; len(steps) == 0 {
			verdict, missed = "MISSED", missed+1
		}
		fmt.Printf("%s  %-46s %s\n", verdict, m.name, strings.Join(steps, ", "))
	}
	if missed > 0 {
		return fmt.Errorf("%d of %d went unnoticed", missed, tried)
	}
	fmt.Printf("All %d were caught.\n", tried)
	return nil
}

func (m mutant) apply(checkout lessons.Checkout) (string, error) {
	source, err := os.ReadFile(checkout.Path("mlref", m.file))
	if err != nil {
		return "", err
	}
	if n := strings.Count(string(source), m.old); n != 1 {
		return "", fmt.Errorf("mlref/%s has %q %d times, not once", m.file, m.old, n)
	}
	return strings.Replace(string(source), m.old, m.new, 1), nil
}

// A failing package's output names its first step before the line that names the package.
var caughtAt = regexp.MustCompile(`(?s)first to move: \S+ in step (\S+).*?\nFAIL\s+\S+/(\w+)\s`)

// try returns lesson/step for each lesson that notices. Go's overlay builds
// with the scratch copy in place of the file, which stays untouched.
func (m mutant) try(checkout lessons.Checkout, scratch string) (steps []string, err error) {
	mutated, err := m.apply(checkout)
	if err != nil {
		return nil, err
	}
	source, overlay := filepath.Join(scratch, "mutant.go"), filepath.Join(scratch, "overlay.json")
	replacement, _ := json.Marshal(map[string]any{"Replace": map[string]string{checkout.Path("mlref", m.file): source}})
	err = errors.Join(os.WriteFile(source, []byte(mutated), 0o600), os.WriteFile(overlay, replacement, 0o600))
	if err != nil {
		return nil, err
	}

	output, err := testLessons(checkout, "-overlay="+overlay)
	for _, match := range caughtAt.FindAllStringSubmatch(output, -1) {
		steps = append(steps, match[2]+"/"+match[1])
	}
	if err != nil && len(steps) == 0 {
		return nil, fmt.Errorf("the tests failed without naming a step:\n%s", output)
	}
	return steps, nil
}

func testLessons(checkout lessons.Checkout, flags ...string) (string, error) {
	figures, err := filepath.Glob(checkout.Path("lessons", "*", lessons.FiguresFile))
	if err != nil {
		return "", err
	}
	args := append([]string{"test", "-vet=off", "-run=^TestLesson$/^default$"}, flags...)
	for _, file := range figures {
		args = append(args, filepath.Dir(file))
	}
	output, err := exec.Command("go", args...).CombinedOutput()
	return string(output), err
}
