package kernel

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/coursecheck/coursecheck/mlref/internal/parallel"
)

// BenchmarkLimits measures what no estimator can beat on this machine.
// docs/performance.md holds the slowest rows against these rates.
func BenchmarkLimits(b *testing.B) {
	const large, block = 5_000_000, 1 << 15 // A large matrix has 100,000 × 50 values.
	random := rand.New(rand.NewPCG(1, 2))
	values, small, cores := draw(random, 1, large).Data(), draw(random, 64, 50), runtime.GOMAXPROCS(0)
	panels, sums, written := Pack(small), draw(random, cores, 64*64), make([]float64, large)
	places := make([]int32, 4096)
	for k := range places {
		places[k] = random.Int32N(2048)
	}
	for _, limit := range []struct {
		name  string
		count int
		run   func()
	}{
		{"read a value, all cores", large, func() {
			parallel.Blocks(large, block, func(from, to int) { Dot(values[from:to], values[from:to]) })
		}},
		{"write a value, all cores", large, func() {
			parallel.Blocks(large, block, func(from, to int) { copy(written[from:to], values) })
		}},
		{"multiply and add in a product, all cores", cores * 1000 * 64 * 64 * 50, func() {
			parallel.For(cores, func(core int) {
				for range 1000 {
					panels.Pairs(Product, sums.Row(core), 64, small.Data())
				}
			})
		}},
		{"add to a sum in order, one core", len(places), func() {
			sum := 0.0
			for _, v := range values[:len(places)] {
				sum += v
			}
			sums.Data()[0] = sum
		}},
		{"update a scattered value, one core", len(places), func() {
			dense := (*[2048]float64)(sums.Data())
			for k, v := range values[:len(places)] {
				dense[places[k]&2047] += v
			}
		}},
	} {
		b.Run(limit.name, func(b *testing.B) {
			for b.Loop() {
				limit.run()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*limit.count), "ns/each")
		})
	}
}
