// Package kernel holds mlref's dense inner loops. Each has a portable version
// and an AVX2 version, and matrix products have one for AVX-512 too. The choice
// is made at run time, unless the noasm build tag is set. All versions round in
// the same order, so a result has the same bits on every processor, at any
// alignment and at any GOMAXPROCS.
//
// Products use fused multiply-add. Distances do not, and add their terms from
// left to right, because ties must fall as in SciPy's and scikit-learn's loops.
//
// Functions of slices run on the calling goroutine, and take a matrix row by
// row. Functions of matrices use every core.
package kernel

// The generator is a module of its own, which keeps avo out of the build.
//go:generate go run -C _asm . -out ../vector_amd64.s -stubs ../vector_amd64.go -pkg kernel vector
//go:generate go run -C _asm . -out ../panels_amd64.s -stubs ../panels_amd64.go -pkg kernel panels
//go:generate go run -C _asm . -out ../screen_amd64.s -stubs ../screen_amd64.go -pkg kernel screen
//go:generate go run -C _asm . -out ../explog_amd64.s -stubs ../explog_amd64.go -pkg kernel explog
//go:generate go run -C _asm . -out ../smo_amd64.s -stubs ../smo_amd64.go -pkg kernel smo

// lanes is the number of floats in a vector register.
const lanes = 4

func mustFit(fits bool) {
	if !fits {
		panic("kernel: mismatched lengths")
	}
}
