package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
)

// builtForAnother refuses to work inside a course that this binary was not
// built from, where it would pass lessons of its own and ignore the course's.
// It does not build that course instead, since the folder may be a student's.
func (a *app) builtForAnother() error {
	if _, err := os.Stat(a.checkout.Path(mainPackage)); a.checkout == "" || err != nil || a.builtFromCheckout() {
		return nil
	}
	folders, _ := os.ReadDir(a.checkout.Path("golden"))
	for _, folder := range folders {
		name := folder.Name()
		files, _ := os.ReadDir(a.checkout.Path("lessons", name))
		isLesson := slices.ContainsFunc(files, func(f os.DirEntry) bool {
			return f.Name() == lessons.FiguresFile || f.Name() == "lesson.go"
		})
		if isLesson && !slices.ContainsFunc(a.course, func(l *lessons.Lesson) bool { return l.Name == name }) {
			return fmt.Errorf("this binary lacks the lesson %s of the course in %s: "+
				"use go run %s there, whose main must list it", name, a.checkout, mainPackage)
		}
	}
	return nil
}
