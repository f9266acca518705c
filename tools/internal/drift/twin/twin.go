package twin

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/coursecheck/coursecheck/lessons"
)

// Twin runs a lesson's twin at the given settings.
func (p Interpreter) Twin(ctx context.Context, files fs.FS, settings lessons.Settings) (*lessons.Outcome, error) {
	var args []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		args = append(args, fmt.Sprintf("--set=%s=%v", name, settings[name]))
	}
	printed, err := p.Run(ctx, files, lessons.TwinFile, args...)
	if err != nil {
		return nil, err
	}
	return lessons.ParseOutcome(fmt.Sprintf("the output of %s under %s", lessons.TwinFile, p.Path), printed)
}
