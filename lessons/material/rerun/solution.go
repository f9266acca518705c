package rerun

import (
	"fmt"
	"slices"

	"github.com/coursecheck/coursecheck/lessons/material/kernel"
)

// Job returns a run of the notebook as it stands, and the kernel to run it on. Package homework starts from these.
func (n *Notebook) Job() (kernel.Job, *kernel.Kernel) { return n.job(nil), n.course.kernel }

// Place says where a line of a cell stands, as FILE:LINE: cell N.
func (n *Notebook) Place(number, line int) string {
	c := n.cells[slices.IndexFunc(n.cells, func(c *cell) bool { return c.Number == number })]
	return fmt.Sprintf("%s:%d: cell %d", n.Path, c.fileLine(line), number)
}

// DescribeError words an exception in one short line.
func DescribeError(e *kernel.Error) string { return describeError(e) }
