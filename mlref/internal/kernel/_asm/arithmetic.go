package main

import (
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() { subjects["arithmetic"] = arithmetic }

func arithmetic() {
	// On a tie or a NaN, VMINPD and VMAXPD keep the operand in memory.
	eachVector("widenAVX2", "lows, highs, x", "", func(s []Mem, _ reg.VecVirtual) {
		v, low := load(s[2]), YMM()
		VMINPD(s[0], v, low)
		VMAXPD(s[1], v, v)
		VMOVUPD(low, s[0])
		VMOVUPD(v, s[1])
	})
	eachVector("standardiseAVX2", "dst, x, center, scale", "", func(s []Mem, _ reg.VecVirtual) {
		v := load(s[1])
		VSUBPD(s[2], v, v)
		VDIVPD(s[3], v, v)
		VMOVUPD(v, s[0])
	})
	eachVector("addMomentsAVX2", "sums, squares, products, x, center", "y", func(s []Mem, y reg.VecVirtual) {
		v := load(s[3])
		VSUBPD(s[4], v, v)
		addProduct(s[1], v, v)
		addProduct(s[2], v, y)
		VADDPD(s[0], v, v)
		VMOVUPD(v, s[0])
	})
}

// eachVector writes a function of equally long slices, and perhaps a scalar,
// that runs body on each whole vector.
func eachVector(name, slices, scalar string, body func(slices []Mem, scalar reg.VecVirtual)) {
	var everyLane reg.VecVirtual
	if scalar == "" {
		function(name, "func("+slices+" []float64)")
	} else {
		function(name, "func("+slices+" []float64, "+scalar+" float64)")
		everyLane = broadcast(Load(Param(scalar), XMM()))
	}
	var vectors []Mem
	left, offset := length("x"), GP64()
	XORQ(offset, offset)
	for slice := range strings.SplitSeq(slices, ", ") {
		vectors = append(vectors, Mem{Base: base(slice), Index: offset, Scale: 1})
	}
	countDown(left, lanes, func() {
		body(vectors, everyLane)
		advance(1, offset)
	})
	finish()
}

// addProduct rounds the product before it adds.
func addProduct(sum Mem, a, b reg.VecVirtual) {
	v := YMM()
	VMULPD(a, b, v)
	VADDPD(sum, v, v)
	VMOVUPD(v, sum)
}
