package parallel

import (
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestAPanicWaitsForTheOtherCallsAndStartsNoMore(t *testing.T) {
	const workers = 4
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
	// Each of the first calls takes its turn to fail.
	for failing := range workers {
		synctest.Test(t, func(t *testing.T) {
			var started, ended atomic.Int64
			defer func() {
				if cause := recover(); cause != "failed" || started.Load() != workers || ended.Load() != workers-1 {
					t.Errorf("%d calls started and %d ended before the panic %v", started.Load(), ended.Load(), cause)
				}
			}()
			For(100, func(i int) {
				started.Add(1)
				if time.Sleep(time.Second); i == failing {
					panic("failed")
				}
				time.Sleep(time.Second)
				ended.Add(1)
			})
		})
	}
}
