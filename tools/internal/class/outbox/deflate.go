package outbox

import (
	"archive/zip"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
)

// newWriter compresses at the fastest level. On tables of digits, the default level takes several times as long and
// saves only a tenth of the size. This flate packs a page twice as fast as the standard library's.
func newWriter(archive io.Writer) *zip.Writer {
	w := zip.NewWriter(archive)
	w.RegisterCompressor(zip.Deflate, func(entry io.Writer) (io.WriteCloser, error) {
		d := deflaters.Get().(*deflater)
		d.Reset(entry)
		return d, nil
	})
	return w
}

// A deflater holds a megabyte of tables, so closing one returns it to the pool.
type deflater struct{ *flate.Writer }

var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // only a bad level fails
	return &deflater{w}
}}

func (d *deflater) Close() error {
	defer deflaters.Put(d)
	return d.Writer.Close()
}
