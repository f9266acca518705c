package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/mlref"
)

type listCmd struct{ jsonFlag }

type listedLesson struct {
	Name       string                `json:"name"`
	Title      string                `json:"title"`
	Parameters []lessons.Description `json:"parameters"`
	Exercises  []listedExercise      `json:"exercises"`
}

type listedExercise struct {
	Name      string   `json:"name"`
	Title     string   `json:"title"`
	Questions []string `json:"questions"`
	Mistakes  []string `json:"mistakes"`
}

func (c *listCmd) Run(a *app) error {
	if err := a.builtForAnother(); err != nil {
		return err
	}
	listed := mlref.Map(a.course, func(l *lessons.Lesson) listedLesson {
		return listedLesson{
			l.Name, l.Title, mlref.Map(l.Params, lessons.Parameter.Describe), mlref.Map(l.Exercises, listExercise),
		}
	})
	if c.JSON {
		return a.printJSON(map[string]any{"lessons": listed})
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for i, l := range listed {
		if i > 0 {
			fmt.Fprintln(table)
		}
		fmt.Fprintf(table, "%s: %s\n", l.Name, l.Title)
		for _, p := range l.Parameters {
			fmt.Fprintf(table, "  --set %s=%v\t%s\n", p.Name, p.Default, p.Doc)
		}
		for _, e := range l.Exercises {
			fmt.Fprintf(table, "  --exercise %s\t%s\n", e.Name, e.Title)
		}
	}
	return table.Flush()
}

func listExercise(e *lessons.Exercise) listedExercise {
	return listedExercise{
		Name:      e.Name,
		Title:     e.Title,
		Questions: mlref.Map(e.Questions, func(q lessons.Question) string { return q.Name }),
		Mistakes:  mlref.Map(e.Mistakes, func(d *lessons.Detour) string { return d.Name }),
	}
}
