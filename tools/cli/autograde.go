package cli

import "github.com/coursecheck/coursecheck/tools/internal/class/gradescope"

// autogradeCmd is what the Gradescope bundle runs.
type autogradeCmd struct {
	Root string `arg:"" help:"Gradescope's folder, /autograder."`
}

func (c *autogradeCmd) Run(a *app) error { return gradescope.Autograde(c.Root, a.stdout) }
