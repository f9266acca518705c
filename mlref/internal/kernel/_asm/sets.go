package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const panelRows, panelRowBytes = 8, 8 * floatBytes

// An instructionSet says in what registers a panel's values are held.
type instructionSet struct {
	name    string
	vector  func() reg.VecVirtual
	vectors int // for one value from each of a panel's rows
}

var avx2, avx512 = instructionSet{"AVX2", YMM, 2}, instructionSet{"AVX512", ZMM, 1}

func (s instructionSet) wide() bool { return s.vectors == 1 }

// zeros returns cleared sums for so many panels.
func (s instructionSet) zeros(panels int) []reg.VecVirtual {
	sums := make([]reg.VecVirtual, panels*s.vectors)
	for i := range sums {
		sums[i] = s.vector()
		VXORPD(sums[i], sums[i], sums[i])
	}
	return sums
}

// masks select the first lanes of a panel, one for each of its vectors.
func (s instructionSet) masks(count reg.Register) []reg.Register {
	wanted := s.vector()
	VMOVQ(count, wanted.AsX())
	VPBROADCASTQ(wanted.AsX(), wanted)
	low, high := constant([lanes]uint64{0, 1, 2, 3}), constant([lanes]uint64{4, 5, 6, 7})
	if s.wide() {
		positions, mask := ZMM(), K()
		VMOVUPD(low, positions.AsY())
		VINSERTF64X4(U8(1), high, positions, positions)
		VPCMPGTQ(positions, wanted, mask)
		return []reg.Register{mask}
	}
	first := YMM()
	VPCMPGTQ(low, wanted, first)
	VPCMPGTQ(high, wanted, wanted)
	return []reg.Register{first, wanted}
}

// loadPanels reads one step of so many panels, the last through the masks if there are any.
func (s instructionSet) loadPanels(
	first reg.Register, panels fourRows, count int, masks []reg.Register,
) []reg.VecVirtual {
	values := make([]reg.VecVirtual, count*s.vectors)
	for i := range values {
		values[i] = s.vector()
		from, masked := panels.at(first, i/s.vectors).Offset(i%s.vectors*vectorBytes), i-(len(values)-len(masks))
		switch {
		case masked < 0:
			VMOVUPD(from, values[i])
		case s.wide():
			VMOVUPD_Z(from, masks[masked], values[i])
		default:
			VMASKMOVPD(from, masks[masked], values[i])
		}
	}
	return values
}

// store writes sums side by side, the last through the masks if there are any.
func (s instructionSet) store(dst reg.Register, sums []reg.VecVirtual, masks []reg.Register) {
	for i, sum := range sums {
		to, masked := Mem{Base: dst, Disp: i * panelRowBytes / s.vectors}, i-(len(sums)-len(masks))
		switch {
		case masked < 0:
			VMOVUPD(sum, to)
		case s.wide():
			VMOVUPD(sum, masks[masked], to)
		default:
			VMASKMOVPD(sum, masks[masked], to)
		}
	}
}
