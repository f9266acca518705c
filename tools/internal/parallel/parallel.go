// Package parallel does the same work for every student, seed or twin, on all cores.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// For calls work for each position below n, starting them in order. The
// first error, or the end of ctx, cancels the rest and is returned.
func For(ctx context.Context, n int, work func(ctx context.Context, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() (err error) {
			for err == nil && running.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					break
				}
				err = work(running, i)
			}
			return err
		})
	}
	return cmp.Or(group.Wait(), context.Cause(ctx))
}
