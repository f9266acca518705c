package random

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref/internal/libm"
)

// Binomial draws n counts of the successes in so many trials, each with chance p.
func (l *Legacy) Binomial(trials int, p float64, n int) []int {
	require(trials >= 0, "the number of trials is negative")
	require(p >= 0 && p <= 1, "the chance is not from 0 to 1")
	if p > 0.5 {
		counts := l.Binomial(trials, 1-p, n)
		for i, failures := range counts {
			counts[i] = trials - failures
		}
		return counts
	}
	if float64(trials)*p <= 30 {
		return l.binomialByInversion(float64(trials), p, n)
	}
	envelope := newBinomialEnvelope(float64(trials), p)
	return repeat(n, func() int { return envelope.draw(l) })
}

// binomialByInversion takes the chances of 0, 1, 2… successes from a uniform
// draw until it runs out, and draws again if that takes implausibly long.
func (l *Legacy) binomialByInversion(trials, p float64, n int) []int {
	q, mean := 1-p, float64(trials*p)
	chances := make([]float64, 1+int(min(trials, mean+float64(10*math.Sqrt(float64(mean*q)+1)))))
	chances[0] = libm.Exp(trials * libm.Log(q))
	for k := 1; k < len(chances); k++ {
		chances[k] = (trials - float64(k) + 1) * p * chances[k-1] / (float64(k) * q)
	}
	return repeat(n, func() int {
		for {
			u := l.Float64()
			for k, chance := range chances {
				if u <= chance {
					return k
				}
				u -= chance
			}
		}
	})
}

// A binomialEnvelope is the triangle, two parallelograms and two exponential
// tails of BTPE (Kachitvichyanukul and Schmeiser, "Binomial random variate
// generation", 1988).
type binomialEnvelope struct {
	trials, p, mode, variance float64
	left, middle, right       float64
	height                    float64 // of the parallelograms
	leftRate, rightRate       float64
	// The area of each part, added to those before it.
	triangle, parallelograms, leftTail, total float64
}

func newBinomialEnvelope(trials, p float64) *binomialEnvelope {
	q, peak := 1-p, float64(trials*p)+p
	e := &binomialEnvelope{trials: trials, p: p, mode: math.Floor(peak), variance: trials * p * q}
	e.triangle = math.Floor(float64(2.195*math.Sqrt(e.variance))-float64(4.6*q)) + 0.5
	e.middle = e.mode + 0.5
	e.left, e.right = e.middle-e.triangle, e.middle+e.triangle
	e.height = 0.134 + 20.5/(15.3+e.mode)
	rate := func(slope float64) float64 { return slope * (1 + slope/2) }
	e.leftRate = rate((peak - e.left) / (peak - float64(e.left*p)))
	e.rightRate = rate((e.right - peak) / (e.right * q))
	e.parallelograms = float64(e.triangle * (1 + 2*e.height))
	e.leftTail = e.parallelograms + e.height/e.leftRate
	e.total = e.leftTail + e.height/e.rightRate
	return e
}

func (e *binomialEnvelope) draw(l *Legacy) int {
	for {
		var k float64
		u, v := float64(l.Float64()*e.total), l.Float64()
		switch {
		case u <= e.triangle:
			return int(math.Floor(e.middle - float64(e.triangle*v) + u))
		case u <= e.parallelograms:
			x := e.left + (u-e.triangle)/e.height
			k, v = math.Floor(x), float64(v*e.height)+1-math.Abs(e.mode-x+0.5)/e.triangle
		case u <= e.leftTail:
			k, v = math.Floor(e.left+libm.Log(v)/e.leftRate), v*(u-e.parallelograms)*e.leftRate
		default:
			k, v = math.Floor(e.right-libm.Log(v)/e.rightRate), v*(u-e.leftTail)*e.rightRate
		}
		if v <= 1 && k >= 0 && k <= e.trials && e.accepts(k, v) {
			return int(k)
		}
	}
}

// accepts reports whether v is at most the chance of k over that of the mode.
func (e *binomialEnvelope) accepts(k, v float64) bool {
	distance := math.Abs(k - e.mode)
	if distance <= 20 || distance >= e.variance/2-1 {
		return v <= e.chanceOverMode(k)
	}
	logV, normal := libm.Log(v), -distance*distance/(2*e.variance)
	margin := float64(distance / e.variance * ((float64(distance*(distance/3+0.625))+1.0/6)/e.variance + 0.5))
	return logV < normal-margin || logV <= normal+margin && logV <= e.logChanceOverMode(k)
}

func (e *binomialEnvelope) chanceOverMode(k float64) float64 {
	odds, ratio := e.p/(1-e.p), 1.0
	for i := e.mode + 1; i <= k; i++ {
		ratio *= odds*(e.trials+1)/i - odds
	}
	for i := k + 1; i <= e.mode; i++ {
		ratio /= odds*(e.trials+1)/i - odds
	}
	return ratio
}

// logChanceOverMode uses Stirling's series. NumPy's legacy stream has two
// mistakes in it, which we must repeat: 13680 for 13860, and the signs of the
// last two terms.
func (e *binomialEnvelope) logChanceOverMode(k float64) float64 {
	correction := func(x float64) float64 {
		square := x * x
		return (13680 - (462-(132-(99-140/square)/square)/square)/square) / x / 166320
	}
	hits, misses := k+1, e.trials-k+1
	modeHits, modeMisses := e.mode+1, e.trials+1-e.mode
	return float64(e.middle*libm.Log(modeHits/hits)) +
		float64((e.trials-e.mode+0.5)*libm.Log(modeMisses/misses)) +
		float64((k-e.mode)*libm.Log(misses*e.p/(hits*(1-e.p)))) +
		correction(modeHits) + correction(modeMisses) + correction(hits) + correction(misses)
}
