// This program writes package kernel's assembly, one subject a run. Use
// go generate in that package.
package main

import (
	"flag"
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes       = 4
	floatBytes  = 8
	vectorBytes = lanes * floatBytes
)

// Each file adds its subject here.
var subjects = map[string]func(){}

func main() {
	flag.Parse()
	ConstraintExpr("!noasm")
	subjects[flag.Arg(0)]()
	Generate()
}

func function(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

func base(slice string) reg.Register   { return Load(Param(slice).Base(), GP64()) }
func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }

// stride loads a count of floats as bytes.
func stride(name string) reg.Register { return inBytes(Load(Param(name), GP64())) }

func inBytes(floats reg.Register) reg.Register {
	bytes := copyOf(floats)
	SHLQ(U8(3), bytes)
	return bytes
}

func copyOf(r Op) reg.Register {
	c := GP64()
	MOVQ(r, c)
	return c
}

func at(pointer reg.Register, vector int) Mem { return Mem{Base: pointer, Disp: vector * vectorBytes} }

func advance(vectors int, pointers ...reg.Register) {
	for _, pointer := range pointers {
		ADDQ(U32(vectors*vectorBytes), pointer)
	}
}

// fourRows addresses rows that lie a stride apart.
type fourRows struct{ stride, triple reg.Register }

func rowsApart(stride reg.Register) fourRows {
	triple := GP64()
	LEAQ(Mem{Base: stride, Index: stride, Scale: 2}, triple)
	return fourRows{stride, triple}
}

func (r fourRows) at(first reg.Register, row int) Mem {
	return [...]Mem{
		{Base: first},
		{Base: first, Index: r.stride, Scale: 1},
		{Base: first, Index: r.stride, Scale: 2},
		{Base: first, Index: r.triple, Scale: 1},
	}[row]
}

func zeros(n int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, n)
	for i := range vectors {
		vectors[i] = YMM()
		VXORPD(vectors[i], vectors[i], vectors[i])
	}
	return vectors
}

func load(from Op) reg.VecVirtual {
	v := YMM()
	VMOVUPD(from, v)
	return v
}

func broadcast(from Op) reg.VecVirtual {
	v := YMM()
	VBROADCASTSD(from, v)
	return v
}

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}

// countDown repeats body, taking step from the counter, while that much is left.
func countDown(counter reg.Register, step int, body func()) {
	loop, done := newLabel("loop"), newLabel("done")
	CMPQ(counter, U32(step))
	JL(LabelRef(done))
	Label(loop)
	body()
	SUBQ(U32(step), counter)
	CMPQ(counter, U32(step))
	JGE(LabelRef(loop))
	Label(done)
}

// unlessZero runs body if the register is not zero.
func unlessZero(r reg.Register, body func()) {
	skip := newLabel("skip")
	TESTQ(r, r)
	JZ(LabelRef(skip))
	body()
	Label(skip)
}

// when runs body if the parameter has the given value.
func when(parameter string, value int, body func()) {
	skip := newLabel("skip")
	CMPQ(Load(Param(parameter), GP64()), U8(value))
	JNE(LabelRef(skip))
	body()
	Label(skip)
}

var constants = map[[lanes]uint64]Mem{}

func constant(words [lanes]uint64) Mem {
	if _, known := constants[words]; !known {
		constants[words] = GLOBL(fmt.Sprint("constant", len(constants)), RODATA|NOPTR)
		for lane, word := range words {
			DATA(lane*floatBytes, U64(word))
		}
	}
	return constants[words]
}

func bits(word uint64) Mem { return constant([lanes]uint64{word, word, word, word}) }
func number(v float64) Mem { return bits(math.Float64bits(v)) }
