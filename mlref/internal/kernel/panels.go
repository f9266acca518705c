package kernel

import (
	"github.com/coursecheck/coursecheck/mlref"
)

// PanelRows is the number of rows in a panel.
const PanelRows = 2 * lanes

// Panels holds rows interleaved in groups of [PanelRows], so that another row
// can be paired with a whole group at once.
type Panels struct {
	rows, cols int
	data       []float64
	// A panel begins a stride after the one before, and its columns lie a step apart.
	stride, step int
}

// Pack copies the rows of x into panels.
func Pack(x *mlref.Matrix) (p Panels) {
	p.Pack(x.Data(), x.Width())
	return p
}

// Pack copies rows of the given width into p, reusing its storage.
func (p *Panels) Pack(rows []float64, cols int) {
	p.reset(len(rows)/cols, cols)
	for i := range p.rows {
		p.setRow(i, rows[i*cols:][:cols])
	}
}

// PackRows is Pack of the given rows of x, in that order.
func (p *Panels) PackRows(x *mlref.Matrix, rows []int) {
	p.reset(len(rows), x.Width())
	for i, row := range rows {
		p.setRow(i, x.Row(row))
	}
}

// Columns returns a view whose rows are the columns of x, which lie interleaved already.
func Columns(x *mlref.Matrix) Panels { return columns(x.Data(), x.Len(), x.Width()) }

func columns(data []float64, rows, cols int) Panels { return Panels{cols, rows, data, PanelRows, cols} }

func (p *Panels) reset(rows, cols int) {
	size := wholePanels(rows) * cols
	if cap(p.data) < size {
		p.data = make([]float64, size)
	}
	*p = Panels{rows, cols, p.data[:size], PanelRows * cols, PanelRows}
}

func wholePanels(rows int) int { return (rows + PanelRows - 1) / PanelRows * PanelRows }

// from returns the data from the first value of row i on.
func (p Panels) from(i int) []float64 { return p.data[i/PanelRows*p.stride+i%PanelRows:] }

func (p *Panels) setRow(i int, row []float64) {
	lane := p.from(i)
	for k, v := range row {
		lane[k*PanelRows] = v
	}
}

// Row copies row i into dst.
func (p Panels) Row(dst []float64, i int) {
	lane := p.from(i)
	for k := range dst {
		dst[k] = lane[k*p.step]
	}
}

// Len returns the number of rows.
func (p Panels) Len() int { return p.rows }

// Width returns the number of columns.
func (p Panels) Width() int { return p.cols }

// Slice returns a view of some rows. From must be a multiple of [PanelRows].
func (p Panels) Slice(from, to int) Panels {
	mustFit(from%PanelRows == 0 && to <= p.rows)
	return Panels{to - from, p.cols, p.from(from), p.stride, p.step}
}

// Pairs sets dst[i*stride+j] to the term's sum over row i of a and row j of p.
func (p Panels) Pairs(term Term, dst []float64, stride int, a []float64) {
	p.pairs(term, dst, stride, strided{a, len(a) / p.cols, p.cols, 1})
}

// A strided matrix has element (i, k) at data[i*rowStride+k*step].
type strided struct {
	data                  []float64
	rows, rowStride, step int
}

// pairs takes the rows of a in tiles, whose sums with a panel stay in registers.
// Against AVX2, AVX-512 makes a PCA or a search for neighbours 1.5 to 2.1 times as fast.
func (p Panels) pairs(term Term, dst []float64, stride int, a strided) {
	mustFit(a.rows == 0 || len(dst) >= (a.rows-1)*stride+p.rows)
	for i, height := 0, 0; i < a.rows; i += height {
		switch left := a.rows - i; {
		case left >= 8 && useAVX512:
			height = 8
		case left >= 4 && useAVX2:
			height = 4
		default:
			height = 1
		}
		switch dst, rows := dst[i*stride:], a.data[i*a.rowStride:]; {
		case useAVX512:
			tilesAVX512(int(term), height, dst, stride, rows, a.rowStride, a.step, p.data, p.stride, p.step, p.rows, p.cols)
		case useAVX2:
			tilesAVX2(int(term), height, dst, stride, rows, a.rowStride, a.step, p.data, p.stride, p.step, p.rows, p.cols)
		default:
			for j := 0; j < p.rows; j += PanelRows {
				sums := term.sumPanel(rows, a.step, p.from(j), p.step, p.cols)
				copy(dst[j:p.rows], sums[:])
			}
		}
	}
}
