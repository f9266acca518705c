package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() { subjects["panels"] = func() { tiles(); screen() } }

const panelVectors = 2

// These are in the order of kernel.Term.
var terms = []func(a, b, sum reg.VecVirtual){
	func(a, b, sum reg.VecVirtual) { VFMADD231PD(a, b, sum) },
	func(a, b, sum reg.VecVirtual) {
		d := difference(a, b)
		VMULPD(d, d, d)
		VADDPD(d, sum, sum)
	},
	func(a, b, sum reg.VecVirtual) { VADDPD(absolute(difference(a, b)), sum, sum) },
	func(a, b, sum reg.VecVirtual) { VMAXPD(absolute(difference(a, b)), sum, sum) },
}

func difference(a, b reg.VecVirtual) reg.VecVirtual {
	d := YMM()
	VSUBPD(b, a, d)
	return d
}

func absolute(v reg.VecVirtual) reg.VecVirtual {
	VANDPD(bits(1<<63-1), v, v)
	return v
}

func tiles() {
	function("tilesAVX2", "func(term, height int, dst []float64, dstStride int, "+
		"a []float64, rowStride, step int, panels []float64, depth int)")
	for index, term := range terms {
		for _, height := range []int{4, 1} {
			other := newLabel("other")
			CMPQ(Load(Param("term"), GP64()), U8(index))
			JNE(LabelRef(other))
			CMPQ(Load(Param("height"), GP64()), U8(height))
			JNE(LabelRef(other))
			tilesOf(term, height)
			Label(other)
		}
	}
	finish()
}

func tilesOf(term func(a, b, sum reg.VecVirtual), height int) {
	dst, dstRows := base("dst"), rowsApart(stride("dstStride"))
	aRows, step := rowsApart(stride("rowStride")), stride("step")
	panel, end := base("panels"), inBytes(length("panels"))
	ADDQ(panel, end)

	nextPanel, nextColumn, done := newLabel("panel"), newLabel("column"), newLabel("done")
	Label(nextPanel)
	CMPQ(panel, end)
	JAE(LabelRef(done))
	sums, column, left := zeros(height*panelVectors), base("a"), Load(Param("depth"), GP64())

	// The rows of the tile after next are fetched meanwhile, if they lie together.
	ahead := GP64()
	LEAQ(Mem{Base: column, Index: aRows.stride, Scale: 8}, ahead)

	Label(nextColumn)
	if height > 1 {
		PREFETCHT0(at(ahead, 0))
		advance(1, ahead)
	}
	low, high := load(at(panel, 0)), load(at(panel, 1))
	for i := range height {
		a := broadcast(aRows.at(column, i))
		term(a, low, sums[i*panelVectors])
		term(a, high, sums[i*panelVectors+1])
	}
	advance(panelVectors, panel)
	ADDQ(step, column)
	DECQ(left)
	JNZ(LabelRef(nextColumn))

	for i, sum := range sums {
		VMOVUPD(sum, dstRows.at(dst, i/panelVectors).Offset(i%panelVectors*vectorBytes))
	}
	advance(panelVectors, dst)
	JMP(LabelRef(nextPanel))
	Label(done)
	finish()
}

// screen sets a bit for each single-precision product, of four rows with
// panels of sixteen, that is not below its row's threshold. A panel begins
// with the values that its sums start from.
func screen() {
	function("screenAVX2", "func(passed []uint64, a []float32, thresholds *[4]float32, panels []float32, depth int)")
	const height, singleBytes, notLess = 4, 4, 0x15
	passed, count, panel := base("passed"), length("passed"), base("panels")
	thresholds, rowBytes := Load(Param("thresholds"), GP64()), Load(Param("depth"), GP64())
	SHLQ(U8(2), rowBytes)
	rows := rowsApart(rowBytes)
	countDown(count, 1, func() {
		sums := make([]reg.VecVirtual, height*panelVectors)
		for i := range sums {
			sums[i] = load(at(panel, i%panelVectors))
		}
		advance(panelVectors, panel)
		column, left, next := base("a"), Load(Param("depth"), GP64()), newLabel("column")
		Label(next)
		low, high := load(at(panel, 0)), load(at(panel, 1))
		for i := range height {
			a := YMM()
			VBROADCASTSS(rows.at(column, i), a)
			VFMADD231PS(a, low, sums[i*panelVectors])
			VFMADD231PS(a, high, sums[i*panelVectors+1])
		}
		advance(panelVectors, panel)
		ADDQ(U8(singleBytes), column)
		DECQ(left)
		JNZ(LabelRef(next))

		for i, sum := range sums {
			threshold, mask := YMM(), GP32()
			VBROADCASTSS(Mem{Base: thresholds, Disp: i / panelVectors * singleBytes}, threshold)
			VCMPPS(U8(notLess), threshold, sum, sum)
			VMOVMSKPS(sum, mask)
			MOVB(mask.As8(), Mem{Base: passed, Disp: i})
		}
		ADDQ(U8(8), passed)
	})
	finish()
}
