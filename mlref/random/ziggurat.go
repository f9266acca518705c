package random

import (
	"math"

	"github.com/coursecheck/coursecheck/mlref/internal/libm"
)

// A ziggurat covers a density with layers of equal area (Marsaglia and Tsang,
// "The ziggurat method for generating random variables", 2000).
type ziggurat [256]struct {
	inner  uint64  // draws below this lie under the curve
	width  float64 // turns a draw into a distance
	height float64 // the density at the layer's outer edge
}

// Where the tails begin.
const (
	normalEdge      = 3.6541528853610087963519472518
	exponentialEdge = 7.6971174701310497140446280481
)

// heightIn maps a uniform draw to a height within a layer.
func (z *ziggurat) heightIn(layer uint8, u float64) float64 {
	return float64((z[layer-1].height-z[layer].height)*u) + z[layer].height
}

// NormFloat64 draws a standard normal number.
func (g *Generator) NormFloat64() float64 {
	for {
		// From its lowest bit up, a word gives 8 bits of layer, a sign and 52 bits of distance.
		word := g.uint64()
		layer, draw := uint8(word), word<<3>>12
		switch x := withSign(float64(int64(draw))*normalLayers[layer].width, word>>8<<63); {
		case draw < normalLayers[layer].inner:
			return x
		case layer == 0:
			return withSign(g.normalTail(), word>>17<<63)
		case normalLayers.heightIn(layer, g.Float64()) < libm.Exp(-0.5*x*x):
			return x
		}
	}
}

func withSign(x float64, signBit uint64) float64 {
	return math.Float64frombits(math.Float64bits(x) | signBit)
}

func (g *Generator) normalTail() float64 {
	for {
		x, y := float64(-1/normalEdge*libm.Log1p(-g.Float64())), -libm.Log1p(-g.Float64())
		if y+y > x*x {
			return normalEdge + x
		}
	}
}

// ExpFloat64 draws from the exponential distribution with mean 1.
func (g *Generator) ExpFloat64() float64 {
	for {
		// Above its 3 lowest bits, a word gives 8 bits of layer and 53 of distance.
		word := g.uint64()
		layer, draw := uint8(word>>3), word>>11
		switch x := float64(int64(draw)) * exponentialLayers[layer].width; {
		case draw < exponentialLayers[layer].inner:
			return x
		case layer == 0:
			return exponentialEdge - libm.Log1p(-g.Float64())
		case exponentialLayers.heightIn(layer, g.Float64()) < libm.Exp(-x):
			return x
		}
	}
}
