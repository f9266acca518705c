package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These do the whole vectors of the loops in ../smo.go.
func init() { subjects["smo"] = func() { descend(); gains(); skipBack() } }

func descend() {
	function("descendAVX2", "func(dst, scores, bars []float64, a, b []float32, p, q float64) float64")
	dst, scores, bars, a, b := base("dst"), base("scores"), base("bars"), base("a"), base("b")
	p, q, largest := scalar("p"), scalar("q"), load(number(math.Inf(-1)))
	countDown(length("dst"), lanes, func() {
		first, second, score := takeSingles(a), takeSingles(b), load(at(scores, 0))
		VMULPD(p, first, first)
		VMULPD(q, second, second)
		VADDPD(second, first, first)
		VSUBPD(first, score, score)
		VMOVUPD(score, at(scores, 0))
		VADDPD(at(bars, 0), score, score)
		VMOVUPD(score, at(dst, 0))
		VMAXPD(largest, score, largest)
		advance(1, dst, scores, bars)
	})
	Store(largestLane(largest), ReturnIndex(0))
	finish()
}

func gains() {
	function("gainsAVX2",
		"func(dst, scores, bars, diagonal []float64, row []float32, top, own float64) (gain, gap float64)")
	const greater = 0x1e // the predicate of VCMPPD
	dst, scores, bars, diagonal, row := base("dst"), base("scores"), base("bars"), base("diagonal"), base("row")
	top, own, least, z := scalar("top"), scalar("own"), load(number(1e-12)), zeros(3)
	zero, largestGain, largestGap := z[0], z[1], z[2]
	countDown(length("dst"), lanes, func() {
		gap, curvature, positive, cross := YMM(), YMM(), YMM(), takeSingles(row)
		VSUBPD(at(scores, 0), top, gap)
		VADDPD(at(bars, 0), gap, gap)
		VMAXPD(zero, gap, gap)
		VMAXPD(largestGap, gap, largestGap)
		VADDPD(at(diagonal, 0), own, curvature)
		VFMADD231PD(number(-2), cross, curvature)
		VCMPPD(U8(greater), zero, curvature, positive)
		VBLENDVPD(positive, curvature, least, curvature)
		VMULPD(gap, gap, gap)
		VDIVPD(curvature, gap, gap)
		VMOVUPD(gap, at(dst, 0))
		VMAXPD(largestGain, gap, largestGain)
		advance(1, dst, scores, bars, diagonal)
	})
	Store(largestLane(largestGain), Return("gain"))
	Store(largestLane(largestGap), Return("gap"))
	finish()
}

// skipBack returns a length beyond which no value equals v.
func skipBack() {
	function("skipBackAVX2", "func(values []float64, v float64) int")
	values, left, v, found := base("values"), length("values"), scalar("v"), newLabel("found")
	countDown(left, 2*lanes, func() {
		end, high, low := Mem{Base: values, Index: left, Scale: floatBytes}, YMM(), YMM()
		VCMPPD(U8(0), end.Offset(-vectorBytes), v, high)
		VCMPPD(U8(0), end.Offset(-2*vectorBytes), v, low)
		VORPD(high, low, low)
		VTESTPD(low, low)
		JNZ(LabelRef(found))
	})
	Label(found)
	Store(left, ReturnIndex(0))
	finish()
}

// scalar broadcasts a parameter.
func scalar(name string) reg.VecVirtual {
	parameter, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return broadcast(parameter.Addr)
}

// takeSingles widens the next four single-precision values.
func takeSingles(pointer reg.Register) reg.VecVirtual {
	v := YMM()
	VCVTPS2PD(at(pointer, 0), v)
	ADDQ(U8(vectorBytes/2), pointer)
	return v
}

func largestLane(v reg.VecVirtual) reg.VecVirtual {
	largest, other := XMM(), XMM()
	VEXTRACTF128(U8(1), v, largest)
	VMAXPD(v.AsX(), largest, largest)
	VUNPCKHPD(largest, largest, other)
	VMAXSD(other, largest, largest)
	return largest
}
