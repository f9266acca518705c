package tablefile

import (
	"errors"
	"io"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/tablefile/internal/workbook"
)

// readWorkbook takes the sheet that was asked for, or else the first whose
// header has enough of the expected names, or else the first that is not empty.
func (t *Table) readWorkbook(content *io.SectionReader, options Options) error {
	tabs, err := workbook.Open(content, options.Sheet, workbook.Limits{Cells: MaxCells, Bytes: MaxBytes})
	if err != nil {
		return t.errorAt(0, err)
	}
	t.numbers = notation{decimal: '.'}
	for _, tab := range tabs {
		sheet := *t
		if err := sheet.readSheet(tab, options.Headers); err != nil {
			return err
		}
		if sheet.Header < 0 {
			continue
		}
		found := count(options.Headers, func(name string) bool { return sheet.Find(name) >= 0 })
		// A sheet that lacks only a few columns is the table, with a mistake to report.
		if len(options.Headers) == 0 || 2*found > options.required {
			*t = sheet
			return nil
		}
		if t.Rows == nil {
			*t = sheet
		}
	}
	if t.Rows == nil {
		t.Sheet = options.Sheet
		return t.errorAt(0, errEmpty)
	}
	return nil
}

func (t *Table) readSheet(tab workbook.Tab, expected []string) error {
	t.Sheet = tab.Name
	sheet, err := tab.Read()
	if errors.Is(err, workbook.ErrCells) {
		err = errCells
	}
	if err != nil {
		return t.errorAt(0, err)
	}
	t.Rows = mlref.Zip(sheet.Numbers, sheet.Rows, func(number int, cells []string) Row {
		return Row{Line: number, Cells: cells}
	})
	t.Header = findHeader(t.Rows, expected)
	return nil
}
