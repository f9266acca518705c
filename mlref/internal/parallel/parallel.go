// Package parallel spreads independent work over the cores. Callers write
// each item's result to its own place and combine them in index order, so
// that the outcome does not depend on the schedule.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i below n and waits. If a call panics, no more
// are started, and the panic goes on in the caller once the others have ended.
func For(n int, work func(i int)) {
	Workers(n, func() func(int) { return work })
}

// Workers is [For] with state for each goroutine: start is called once in
// each, to allocate scratch space and return the function that uses it.
func Workers(n int, start func() (work func(i int))) {
	var (
		next    atomic.Int64
		failure atomic.Pointer[any]
		running sync.WaitGroup
	)
	drain := func() {
		defer next.Store(int64(n)) // After a panic, this leaves the others nothing to start.
		var work func(int)
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if work == nil {
				work = start()
			}
			work(i)
		}
	}
	goroutines := min(n, runtime.GOMAXPROCS(0))
	if goroutines <= 1 {
		drain()
		return
	}
	// The caller only waits. If it worked too, the scheduler would hold the newest
	// goroutine back from the other cores for about 50 µs.
	for range goroutines {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.CompareAndSwap(nil, &cause)
				}
			}()
			drain()
		})
	}
	running.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}

// Map returns work(i) for each i below n, or the error of the lowest i that
// failed.
func Map[T any](n int, work func(i int) (T, error)) ([]T, error) {
	results, errs := make([]T, n), make([]error, n)
	For(n, func(i int) { results[i], errs[i] = work(i) })
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// Blocks cuts the range below n into blocks of the given size, whatever the
// number of cores, and calls work on each.
func Blocks(n, size int, work func(from, to int)) {
	if n <= size {
		work(0, n)
		return
	}
	For((n+size-1)/size, func(block int) { work(block*size, min(n, (block+1)*size)) })
}
