package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	subjects["panels"] = func() {
		// A tile needs about eight sums to keep the processor busy, and they must fit in its registers.
		tiles(avx2, []shape{{4, []int{1}}, {1, []int{2, 1}}})
		tiles(avx512, []shape{{8, []int{3, 2, 1}}, {4, []int{2, 1}}, {1, []int{4, 1}}})
		sparseTiles(avx2)
	}
}

// A shape is a number of rows, and the numbers of panels that they may be paired with at once.
type shape struct {
	height int
	panels []int
}

type term func(set instructionSet, a, b, sum reg.VecVirtual)

// These are in the order of kernel.Term.
var terms = []term{
	func(_ instructionSet, a, b, sum reg.VecVirtual) { VFMADD231PD(a, b, sum) },
	func(set instructionSet, a, b, sum reg.VecVirtual) {
		d := set.difference(a, b)
		VMULPD(d, d, d)
		VADDPD(d, sum, sum)
	},
	func(set instructionSet, a, b, sum reg.VecVirtual) { VADDPD(set.distance(a, b), sum, sum) },
	func(set instructionSet, a, b, sum reg.VecVirtual) { VMAXPD(set.distance(a, b), sum, sum) },
}

func (s instructionSet) difference(a, b reg.VecVirtual) reg.VecVirtual {
	d := s.vector()
	VSUBPD(b, a, d)
	return d
}

func (s instructionSet) distance(a, b reg.VecVirtual) reg.VecVirtual {
	d, allButSign := s.difference(a, b), bits(1<<63-1)
	if s.wide() {
		VANDPD_BCST(allButSign, d, d)
	} else {
		VANDPD(allButSign, d, d)
	}
	return d
}

// tiles pairs so many rows of a with count rows that are held in panels.
func tiles(set instructionSet, shapes []shape) {
	function("tiles"+set.name, "func(term, height int, dst []float64, dstStride int, "+
		"a []float64, rowStride, step int, panels []float64, panelStride, panelStep, count, depth int)")
	for index, term := range terms {
		for _, shape := range shapes {
			when("term", index, func() {
				when("height", shape.height, func() {
					dst, first, count := base("dst"), base("panels"), Load(Param("count"), GP64())
					ADDQ(U8(panelRows-1), count) // With this, a last panel that is not full counts as one.
					for _, together := range shape.panels {
						countDown(count, together*panelRows, func() {
							tile(set, term, shape.height, together, dst, first, count)
						})
					}
					finish()
				})
			})
		}
	}
	RET()
}

// tile pairs the rows with the next few panels, and moves dst and first past those.
func tile(set instructionSet, term term, height, together int, dst, first, count reg.Register) {
	lastRows := GP64()
	LEAQ(Mem{Base: count, Disp: 1 - together*panelRows}, lastRows)
	masks, sums := set.masks(lastRows), make([][]reg.VecVirtual, height)
	for i := range sums {
		sums[i] = set.zeros(together)
	}

	// Each of the columns addresses four rows. Ahead is in the tile after next, which is fetched meanwhile.
	rows, panels, panel := rowsApart(stride("rowStride")), rowsApart(stride("panelStride")), copyOf(first)
	columns, ahead := []reg.Register{base("a"), GP64()}, GP64()
	LEAQ(Mem{Base: columns[0], Index: rows.stride, Scale: 4}, columns[1])
	LEAQ(Mem{Base: columns[0], Index: rows.stride, Scale: uint8(height)}, ahead)
	LEAQ(Mem{Base: ahead, Index: rows.stride, Scale: uint8(height)}, ahead)
	step, panelStep, aheadStep := stride("step"), stride("panelStep"), copyOf(U32(height*floatBytes))
	CMPQ(step, aheadStep)
	CMOVQGT(step, aheadStep)
	countDown(Load(Param("depth"), GP64()), 1, func() {
		if height > 1 {
			PREFETCHT0(at(ahead, 0))
			ADDQ(aheadStep, ahead)
		}
		b := set.loadPanels(panel, panels, together, masks)
		for i := range sums {
			a := set.vector()
			VBROADCASTSD(rows.at(columns[i/4], i%4), a)
			for j, sum := range sums[i] {
				term(set, a, b[j], sum)
			}
		}
		ADDQ(panelStep, panel)
		for _, column := range columns[:(height+3)/4] {
			ADDQ(step, column)
		}
	})

	store := func(masks []reg.Register) {
		row, dstStride := copyOf(dst), stride("dstStride")
		for i := range sums {
			set.store(row, sums[i], masks)
			ADDQ(dstStride, row)
		}
	}
	// On some processors a masked store is slow, so whole panels go without.
	partial, stored := newLabel("partial"), newLabel("stored")
	CMPQ(count, U8((together+1)*panelRows-1))
	JL(LabelRef(partial))
	store(nil)
	JMP(LabelRef(stored))
	Label(partial)
	store(masks)
	Label(stored)
	ADDQ(U32(together*panelRowBytes), dst)
	moved := stride("panelStride")
	IMUL3Q(U32(together), moved, moved)
	ADDQ(moved, first)
}

// sparseTiles multiplies sparse rows by up to three panels, the last of which has so many rows.
func sparseTiles(set instructionSet) {
	function("sparseTiles"+set.name, "func(dst []float64, dstStride int, starts []int, columns []int32, "+
		"values, panels []float64, panelStride, panelStep, together, lastRows int)")
	masks := set.masks(Load(Param("lastRows"), GP64()))
	dst, starts, rows := base("dst"), base("starts"), length("starts")
	columns, values, first := base("columns"), base("values"), base("panels")
	panels, panelStep := rowsApart(stride("panelStride")), stride("panelStep")
	DECQ(rows)
	for together := 1; together <= 3; together++ {
		when("together", together, func() {
			countDown(rows, 1, func() {
				sums, k := set.zeros(together), copyOf(Mem{Base: starts})
				ADDQ(U8(8), starts)
				left := copyOf(Mem{Base: starts})
				SUBQ(k, left)
				countDown(left, 1, func() {
					value, panel := broadcast(Mem{Base: values, Index: k, Scale: floatBytes}), GP64()
					MOVLQSX(Mem{Base: columns, Index: k, Scale: 4}, panel)
					IMULQ(panelStep, panel)
					ADDQ(first, panel)
					for j, b := range set.loadPanels(panel, panels, together, masks) {
						VFMADD231PD(value, b, sums[j])
					}
					INCQ(k)
				})
				set.store(dst, sums, masks)
				ADDQ(stride("dstStride"), dst)
			})
		})
	}
	finish()
}
