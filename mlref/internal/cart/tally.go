package cart

// A tally packs three counts of 21 bits into a word, so that one addition adds all
// three: the weight of the even classes, that of the odd ones, and the number of samples.
type tally uint64

const (
	tallyBits  = 21
	maxTally   = 1<<tallyBits - 1
	oneSample  = 1 << (2 * tallyBits)
	weightBits = oneSample - 1
)

func (t tally) even() int64    { return int64(t & maxTally) }
func (t tally) odd() int64     { return int64(t >> tallyBits & maxTally) }
func (t tally) weight() int64  { return t.even() + t.odd() }
func (t tally) squares() int64 { return t.even()*t.even() + t.odd()*t.odd() }
func (t tally) samples() int   { return int(t / oneSample) }

func (t tally) gini() side {
	weight := float64(t.weight())
	return side{weight, gini(float64(t.squares()), weight)}
}

// A sample is the tally of one row, with the row in place of the count.
type sample uint64

func newSample(row, class int, weight uint32) sample {
	return sample(row)*oneSample | sample(weight)<<(class&1*tallyBits)
}

func (s sample) row() uint32  { return uint32(s / oneSample) }
func (s sample) tally() tally { return tally(s)&weightBits | oneSample }

// A forest spends most of its time in the loops below. They are not inlined, so
// that each can keep all its variables in registers.

//go:noinline
func tallyAll(samples []sample) tally {
	var sum sample
	for _, s := range samples {
		sum += s
	}
	return tally(sum)&weightBits | tally(len(samples))*oneSample
}

// tallyOnes adds up the samples at the higher of two levels.
//
//go:noinline
func tallyOnes(samples []sample, byRow []uint32) (ones tally) {
	for _, s := range samples {
		ones += s.tally() * tally(byRow[s.row()])
	}
	return ones
}

//go:noinline
func gatherRanks(samples []sample, byRow, ranks []uint32) {
	ranks = ranks[:len(samples)]
	for i, s := range samples {
		ranks[i] = byRow[s.row()]
	}
}

// tallyRanks adds each sample to the cell of its level.
//
//go:noinline
func tallyRanks(samples []sample, ranks []uint32, cells []tally) {
	ranks = ranks[:len(samples)]
	for i, s := range samples {
		cells[ranks[i]] += s.tally()
	}
}

// sift moves the samples that go left to the front and returns their number.
// Both sides keep their order, so that memory is read forwards.
//
//go:noinline
func sift(samples, spare []sample, ranks []uint32, low, leftward uint32) int {
	n, ranks := 0, ranks[:len(samples)]
	for i, s := range samples {
		samples[n], spare[i-n] = s, s
		n += bit(ranks[i] <= low) | bit(ranks[i] == leftward)
	}
	copy(samples[n:], spare)
	return n
}
