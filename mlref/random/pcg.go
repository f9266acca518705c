package random

import (
	"math/bits"
)

// pcg is the 128-bit permuted congruential generator with the XSL-RR output
// (O'Neill, "PCG: a family of simple fast space-efficient statistically good
// algorithms for random number generation", 2014).
type pcg struct{ state, increment uint128 }

type uint128 struct{ hi, lo uint64 }

var pcgMultiplier = uint128{0x2360ed051fc65da4, 0x4385df649fccf645}

func newPCG(seed uint64) pcg {
	words := seedSequence(seed)
	increment := uint128{words[2]<<1 | words[3]>>63, words[3]<<1 | 1}
	lo, carry := bits.Add64(increment.lo, words[1], 0)
	return pcg{uint128{increment.hi + words[0] + carry, lo}.multiplyAdd(pcgMultiplier, increment), increment}
}

// multiplyAdd returns s·m + a.
func (s uint128) multiplyAdd(m, a uint128) uint128 {
	hi, lo := bits.Mul64(s.lo, m.lo)
	lo, carry := bits.Add64(lo, a.lo, 0)
	hi, _ = bits.Add64(hi, s.lo*m.hi+a.hi, carry)
	return uint128{hi + s.hi*m.lo, lo}
}

func (p *pcg) uint64() uint64 {
	p.state = p.state.multiplyAdd(pcgMultiplier, p.increment)
	return bits.RotateLeft64(p.state.hi^p.state.lo, -int(p.state.hi>>58))
}

// seedSequence spreads a seed over 256 bits, as numpy.random.SeedSequence does.
func seedSequence(seed uint64) (words [4]uint64) {
	pool := [4]uint32{uint32(seed), uint32(seed >> 32)}
	in := hasher{0x43b0d7e5, 0x931e8875}
	for i, word := range pool {
		pool[i] = in.hash(word)
	}
	for from := range pool {
		for to := range pool {
			if from != to {
				mixed := 0xca01f9dd*pool[to] - 0x4973f715*in.hash(pool[from])
				pool[to] = mixed ^ mixed>>16
			}
		}
	}
	out := hasher{0x8b51f9dd, 0x58f38ded}
	for i := range 2 * len(words) {
		words[i/2] |= uint64(out.hash(pool[i%len(pool)])) << (i % 2 * 32)
	}
	return words
}

// A hasher's key changes with every word that it hashes.
type hasher struct{ key, multiplier uint32 }

func (h *hasher) hash(word uint32) uint32 {
	word ^= h.key
	h.key *= h.multiplier
	word *= h.key
	return word ^ word>>16
}
