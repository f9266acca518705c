package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() { subjects["screen"] = func() { screen(avx2, 1); screen(avx512, 4) } }

// screen sets a bit for each single-precision product, of four rows with
// panels of sixteen, that is not below its row's threshold. A panel begins
// with the values that its sums start from. It takes so many panels together.
func screen(set instructionSet, together int) {
	function("screen"+set.name, "func(passed []uint64, a []float32, thresholds *[4]float32, panels []float32, depth int)")
	const height, singleBytes, notLess = 4, 4, 0x15
	passed, count, panel := base("passed"), length("passed"), base("panels")
	thresholds, rowBytes := Load(Param("thresholds"), GP64()), Load(Param("depth"), GP64())
	panelBytes := copyOf(rowBytes)
	INCQ(panelBytes)
	SHLQ(U8(6), panelBytes)
	SHLQ(U8(2), rowBytes)
	rows, panels := rowsApart(rowBytes), rowsApart(panelBytes)
	countDown(count, together, func() {
		var sums [height][]reg.VecVirtual
		for i := range sums {
			sums[i] = set.loadPanels(panel, panels, together, nil)
		}
		ADDQ(U8(panelRowBytes), panel)
		column := base("a")
		countDown(Load(Param("depth"), GP64()), 1, func() {
			b := set.loadPanels(panel, panels, together, nil)
			for i := range sums {
				a := set.vector()
				VBROADCASTSS(rows.at(column, i), a)
				for j, sum := range sums[i] {
					VFMADD231PS(a, b[j], sum)
				}
			}
			ADDQ(U8(panelRowBytes), panel)
			ADDQ(U8(singleBytes), column)
		})
		for i := range sums {
			threshold := set.vector()
			VBROADCASTSS(Mem{Base: thresholds, Disp: i * singleBytes}, threshold)
			for j, sum := range sums[i] {
				if set.wide() {
					mask := K()
					VCMPPS(U8(notLess), threshold, sum, mask)
					KMOVW(mask, Mem{Base: passed, Disp: 8*j + 2*i})
				} else {
					mask := GP32()
					VCMPPS(U8(notLess), threshold, sum, sum)
					VMOVMSKPS(sum, mask)
					MOVB(mask.As8(), Mem{Base: passed, Disp: j + 2*i})
				}
			}
		}
		ADDQ(U8(8*together), passed)
		LEAQ(panels.at(panel, together-1), panel)
	})
	finish()
}
