//go:build !noasm

package kernel

import "testing"

func TestAssemblyHasThePortableBits(t *testing.T) {
	if !useAVX2 {
		t.Skip("this processor has no AVX2")
	}
	defer func(wide bool) { useAVX2, useAVX512 = true, wide }(useAVX512)
	unchangedBy(t, func() { useAVX512 = false })
	TestScreenKeepsEveryNearPair(t)
	unchangedBy(t, func() { useAVX2 = false })
}
