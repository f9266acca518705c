package cli

import "github.com/coursecheck/coursecheck/tools/internal/scaffold"

type initCmd struct {
	Dir    string `arg:"" help:"The course's folder. It may exist, and hold your notebooks."`
	From   string `placeholder:"SOURCE" help:"coursecheck's checkout or local git URL; by default this command's."`
	Module string `placeholder:"PATH" help:"The course's Go module path."`
	jsonFlag
}

func (c *initCmd) Run(a *app) error {
	course, err := scaffold.Init(c.Dir, c.Module, c.From)
	if err != nil {
		return err
	}
	if c.JSON {
		return a.printJSON(course)
	}
	a.printf(`Made the module %s in %s, on coursecheck's source at %s.
It has one working lesson, rents, and its own command. In that folder, try:

  go test ./...
  go run ./tools/coursecheck verify
  go run ./tools/coursecheck new LESSON --from NOTEBOOK.ipynb
`, course.Module, c.Dir, course.Source)
	return nil
}
