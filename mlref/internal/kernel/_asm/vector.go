package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func init() {
	subjects["vector"] = func() {
		dot()
		axpy()
		matVec()
		addMatTVec()
		prefetch()
		twoSmallest()
	}
}

func dot() {
	function("dotAVX2", "func(x, y []float64) float64")
	x, y, n := base("x"), base("y"), length("x")
	sums := zeros(4)
	accumulate := func(sums []reg.VecVirtual) {
		countDown(n, len(sums)*lanes, func() {
			for k, sum := range sums {
				VFMADD231PD(at(y, k), load(at(x, k)), sum)
			}
			advance(len(sums), x, y)
		})
	}
	accumulate(sums)
	VADDPD(sums[1], sums[0], sums[0])
	VADDPD(sums[3], sums[2], sums[2])
	VADDPD(sums[2], sums[0], sums[0])
	accumulate(sums[:1])
	unlessZero(n, func() {
		mask := tailMask(n)
		VFMADD231PD(loadTail(at(y, 0), mask), tailFactor(at(x, 0), mask), sums[0])
	})
	Store(sumLanes(sums[0]), ReturnIndex(0))
	finish()
}

func axpy() {
	function("axpyAVX2", "func(alpha float64, x, y []float64)")
	alpha := broadcast(Load(Param("alpha"), XMM()))
	x, y, n := base("x"), base("y"), length("x")
	for _, vectors := range []int{4, 1} {
		countDown(n, vectors*lanes, func() {
			for k := range vectors {
				sum := load(at(y, k))
				VFMADD231PD(at(x, k), alpha, sum)
				VMOVUPD(sum, at(y, k))
			}
			advance(vectors, x, y)
		})
	}
	countDown(n, 1, func() {
		sum := XMM()
		VMOVSD(at(y, 0), sum)
		VFMADD231SD(at(x, 0), alpha.AsX(), sum)
		VMOVSD(sum, at(y, 0))
		ADDQ(U8(floatBytes), x)
		ADDQ(U8(floatBytes), y)
	})
	finish()
}

func matVec() {
	function("matVecAVX2", "func(dst, a, x []float64)")
	dst, a, x, rows, cols := base("dst"), base("a"), base("x"), length("dst"), length("x")
	apart, mask := rowsApart(inBytes(cols)), tailMask(cols)
	products := func(height int) []reg.VecVirtual {
		sums, row, factors, left := zeros(height), copyOf(a), copyOf(x), copyOf(cols)
		fetchAhead := fetcher(a, apart)
		countDown(left, lanes, func() {
			fetchAhead()
			factor := load(at(factors, 0))
			for i, sum := range sums {
				VFMADD231PD(apart.at(row, i), factor, sum)
			}
			advance(1, row, factors)
		})
		unlessZero(left, func() {
			factor := tailFactor(at(factors, 0), mask)
			for i, sum := range sums {
				VFMADD231PD(loadTail(apart.at(row, i), mask), factor, sum)
			}
		})
		LEAQ(Mem{Base: a, Index: apart.stride, Scale: uint8(height)}, a)
		return sums
	}
	countDown(rows, 4, func() {
		s := products(4)
		VHADDPD(s[1], s[0], s[0])
		VHADDPD(s[3], s[2], s[2])
		VPERM2F128(U8(0x21), s[2], s[0], s[1])
		VBLENDPD(U8(0b1100), s[2], s[0], s[0])
		VADDPD(s[1], s[0], s[0])
		VMOVUPD(s[0], at(dst, 0))
		advance(1, dst)
	})
	countDown(rows, 1, func() {
		VMOVSD(sumLanes(products(1)[0]), at(dst, 0))
		ADDQ(U8(floatBytes), dst)
	})
	finish()
}

// addMatTVec takes rows in fours. The sums of the last few columns stay in a
// register, because a masked store is slow.
func addMatTVec() {
	function("addMatTVecAVX2", "func(dst, a, x []float64)")
	dst, a, x, rows, cols := base("dst"), base("a"), base("x"), length("x"), length("dst")
	apart, mask := rowsApart(inBytes(cols)), tailMask(cols)
	tailIndex := copyOf(cols)
	ANDQ(I8(-lanes), tailIndex)
	tailAddress := Mem{Base: dst, Index: tailIndex, Scale: floatBytes}
	tail := loadTail(tailAddress, mask)
	countDown(rows, 4, func() {
		var factors [4]reg.VecVirtual
		for i := range factors {
			factors[i] = broadcast(Mem{Base: x, Disp: i * floatBytes})
		}
		row, sums, left := copyOf(a), copyOf(dst), copyOf(cols)
		combine := func(read func(Mem) Op) reg.VecVirtual {
			sum := YMM()
			VMULPD(read(apart.at(row, 0)), factors[0], sum)
			for i := 1; i < len(factors); i++ {
				VFMADD231PD(read(apart.at(row, i)), factors[i], sum)
			}
			return sum
		}
		fetchAhead := fetcher(a, apart)
		countDown(left, lanes, func() {
			fetchAhead()
			sum := combine(func(m Mem) Op { return m })
			VADDPD(at(sums, 0), sum, sum)
			VMOVUPD(sum, at(sums, 0))
			advance(1, row, sums)
		})
		unlessZero(left, func() { VADDPD(combine(func(m Mem) Op { return loadTail(m, mask) }), tail, tail) })
		LEAQ(Mem{Base: a, Index: apart.stride, Scale: 4}, a)
		advance(1, x)
	})
	VMASKMOVPD(tail, mask, tailAddress)
	finish()
}

// fetcher returns a step for a loop that reads a vector from each of four rows. It
// fetches as much of the rows that come a little later, which the processor does not foresee.
func fetcher(first reg.Register, rows fourRows) func() {
	const distance = 4096
	ahead := GP64()
	LEAQ(Mem{Base: first, Index: rows.stride, Scale: 4, Disp: distance}, ahead)
	return func() {
		PREFETCHT0(at(ahead, 0))
		PREFETCHT0(at(ahead, 2))
		advance(4, ahead)
	}
}

func prefetch() {
	function("prefetchAVX2", "func(x []float64)")
	x, left := base("x"), length("x")
	ADDQ(U8(2*lanes), left)
	countDown(left, 2*lanes, func() {
		PREFETCHT0(at(x, 0))
		advance(2, x)
	})
	RET()
}

// twoSmallest takes rows in fours, and gives each a lane.
func twoSmallest() {
	function("twoSmallestAVX2", "func(first []int, smallest, next, rows []float64, width int)")
	const less = 0x11 // the predicate of VCMPPD
	first, smallest, next, row := base("first"), base("smallest"), base("next"), base("rows")
	apart := rowsApart(stride("width"))
	countDown(length("first"), lanes, func() {
		z, least, second := zeros(2), load(number(math.Inf(1))), load(number(math.Inf(1)))
		position, best := z[0], z[1]
		countDown(Load(Param("width"), GP64()), 1, func() {
			v, high, smaller, larger := YMM(), XMM(), YMM(), YMM()
			for i, half := range []reg.Register{v.AsX(), high} {
				VMOVSD(apart.at(row, 2*i), half)
				VMOVHPD(apart.at(row, 2*i+1), half, half)
			}
			VINSERTF128(U8(1), high, v, v)
			VCMPPD(U8(less), least, v, smaller)
			VBLENDVPD(smaller, position, best, best)
			// On a tie or a NaN, VMINPD and VMAXPD keep the operand that is named first.
			VMAXPD(v, least, larger)
			VMINPD(second, larger, second)
			VMINPD(least, v, least)
			VPADDQ(bits(1), position, position)
			ADDQ(U8(floatBytes), row)
		})
		VMOVUPD(best, at(first, 0))
		VMOVUPD(least, at(smallest, 0))
		VMOVUPD(second, at(next, 0))
		advance(1, first, smallest, next)
		ADDQ(apart.triple, row)
	})
	finish()
}

// tailMask selects the first n mod 4 lanes.
func tailMask(n reg.Register) reg.VecVirtual {
	rest, mask := copyOf(n), YMM()
	ANDQ(U8(lanes-1), rest)
	VMOVQ(rest, mask.AsX())
	VPBROADCASTQ(mask.AsX(), mask)
	VPCMPGTQ(constant([lanes]uint64{0, 1, 2, 3}), mask, mask)
	return mask
}

func loadTail(from Mem, mask reg.VecVirtual) reg.VecVirtual {
	v := YMM()
	VMASKMOVPD(from, mask, v)
	return v
}

// tailFactor pads with −0, whose product with loadTail's +0 changes no sum.
func tailFactor(from Mem, mask reg.VecVirtual) reg.VecVirtual {
	v, padding := loadTail(from, mask), YMM()
	VANDNPD(bits(1<<63), mask, padding)
	VORPD(padding, v, v)
	return v
}

func sumLanes(v reg.VecVirtual) reg.VecVirtual {
	sum := XMM()
	VHADDPD(v, v, v)
	VEXTRACTF128(U8(1), v, sum)
	VADDSD(v.AsX(), sum, sum)
	return sum
}
