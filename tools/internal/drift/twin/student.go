package twin

import (
	"context"
	"fmt"
	"io/fs"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
)

// Student has the lesson's model student solve an exercise in each folder, and returns the lines that it would hand in
// for each.
func (p Interpreter) Student(ctx context.Context, files fs.FS, exercise string, folders []string) ([]string, error) {
	printed, err := p.Run(ctx, files, lessons.StudentFile, append([]string{"--exercise=" + exercise, "--"}, folders...)...)
	if err != nil {
		return nil, err
	}
	// Each folder's answers follow a line that names it.
	sheets := strings.Split("\n"+string(printed), "\n# ")[1:]
	if len(sheets) != len(folders) {
		return nil, fmt.Errorf("%s answered for %d of %d folders under %s",
			lessons.StudentFile, len(sheets), len(folders), p.Path)
	}
	for i, sheet := range sheets {
		_, sheets[i], _ = strings.Cut(sheet, "\n")
	}
	return sheets, nil
}
