package kernel

import (
	"github.com/coursecheck/coursecheck/mlref"
)

// PanelRows is the number of rows in a panel.
const PanelRows = 2 * lanes

// A tile pairs this many rows with one panel, all in registers.
const tileRows = 4

// Panels holds rows interleaved in groups of [PanelRows], so that another row
// can be paired with a whole group at once.
type Panels struct {
	rows, cols int
	data       []float64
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

func (p *Panels) setRow(i int, row []float64) {
	panel := p.data[(i-i%PanelRows)*p.cols+i%PanelRows:]
	for k, v := range row {
		panel[k*PanelRows] = v
	}
}

// packColumns is Pack of the transpose.
func (p *Panels) packColumns(rows []float64, cols int) {
	p.reset(cols, len(rows)/cols)
	for k := range p.cols {
		row, at := rows[k*cols:][:cols], k*PanelRows
		for ; len(row) >= PanelRows; row, at = row[PanelRows:], at+p.cols*PanelRows {
			to := p.data[at:][:PanelRows]
			to[0], to[1], to[2], to[3] = row[0], row[1], row[2], row[3]
			to[4], to[5], to[6], to[7] = row[4], row[5], row[6], row[7]
		}
		for j, v := range row {
			p.data[at+j] = v
		}
	}
}

func (p *Panels) reset(rows, cols int) {
	size := wholePanels(rows) * cols
	if cap(p.data) < size {
		p.data = make([]float64, size)
	}
	*p = Panels{rows, cols, p.data[:size]}
	clear(p.data[(rows-rows%PanelRows)*cols:])
}

func wholePanels(rows int) int { return (rows + PanelRows - 1) / PanelRows * PanelRows }

// Len returns the number of rows.
func (p Panels) Len() int { return p.rows }

// Width returns the number of columns.
func (p Panels) Width() int { return p.cols }

// Padded returns a view with rows of zeros added to fill the last panel, which
// is faster to pair with.
func (p Panels) Padded() Panels { return Panels{wholePanels(p.rows), p.cols, p.data} }

// Slice returns a view of some rows. From must be a multiple of [PanelRows].
func (p Panels) Slice(from, to int) Panels {
	mustFit(from%PanelRows == 0 && to <= p.rows)
	return Panels{to - from, p.cols, p.data[from*p.cols : wholePanels(to)*p.cols]}
}

// Pairs sets dst[i*stride+j] to the term's sum over row i of a and row j of p.
func (p Panels) Pairs(term Term, dst []float64, stride int, a []float64) {
	p.pairs(term, dst, stride, strided{a, len(a) / p.cols, p.cols, 1})
}

// Row copies row i into dst.
func (p Panels) Row(dst []float64, i int) {
	panel := p.data[(i-i%PanelRows)*p.cols+i%PanelRows:]
	for k := range dst {
		dst[k] = panel[k*PanelRows]
	}
}

// A strided matrix has element (i, k) at data[i*rowStride+k*step].
type strided struct {
	data                  []float64
	rows, rowStride, step int
}

func (p Panels) pairs(term Term, dst []float64, stride int, a strided) {
	mustFit(a.rows == 0 || len(dst) >= (a.rows-1)*stride+p.rows)
	whole := p.rows - p.rows%PanelRows
	panels, last := p.data[:whole*p.cols], p.data[whole*p.cols:]
	var tile [tileRows * PanelRows]float64
	for i, height := 0, tileRows; i < a.rows; i += height {
		if a.rows-i < tileRows {
			height = 1
		}
		rows := a.data[i*a.rowStride:]
		tiles(term, height, dst[i*stride:], stride, rows, a.rowStride, a.step, panels, p.cols)
		if len(last) > 0 {
			tiles(term, height, tile[:], PanelRows, rows, a.rowStride, a.step, last, p.cols)
			for r := range height {
				rest := dst[(i+r)*stride:][whole:p.rows]
				for j := range rest {
					rest[j] = tile[r*PanelRows+j]
				}
			}
		}
	}
}

// tiles pairs one row of a, or tileRows of them, with whole panels.
func tiles(
	term Term, height int, dst []float64, dstStride int, a []float64, rowStride, step int, panels []float64, depth int,
) {
	if useAVX2 {
		tilesAVX2(int(term), height, dst, dstStride, a, rowStride, step, panels, depth)
		return
	}
	for j := 0; j*depth < len(panels); j += PanelRows {
		for i := range height {
			sums := term.sumPanel(a[i*rowStride:], step, panels[j*depth:][:PanelRows*depth])
			copy(dst[i*dstStride+j:], sums[:])
		}
	}
}
