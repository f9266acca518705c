package workbook

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

var testLimits = Limits{Cells: 100_000, Bytes: 1 << 20}

// pack lays fields out little-endian. An int takes two bytes.
func pack(fields ...any) (packed []byte) {
	for _, field := range fields {
		switch v := field.(type) {
		case int:
			field = uint16(v)
		case string:
			field = []byte(v)
		}
		var err error
		if packed, err = binary.Append(packed, binary.LittleEndian, field); err != nil {
			panic(err)
		}
	}
	return packed
}

func record(kind int, fields ...any) []byte {
	data := pack(fields...)
	return pack(kind, len(data), data)
}

func wide(text string) []uint16 { return utf16.Encode([]rune(text)) }

var bof, eof = record(recordBOF, 0x0600, 0), record(recordEOF)

// biff builds a stream whose sheets are named A, B and so on.
func biff(globals []byte, sheets ...[]byte) []byte {
	entry := func(i, start int) []byte {
		return record(recordBoundSheet, uint32(start), 0, "\x01\x00", byte('A'+i))
	}
	head, body := pack(bof, globals), eof
	for i, sheet := range sheets {
		head = pack(head, entry(i, len(bof)+len(globals)+len(sheets)*len(entry(0, 0))+len(body)))
		body = pack(body, bof, sheet, eof)
	}
	return pack(head, body)
}

// compound wraps a stream of up to 4096 bytes in a compound file ([MS-CFB]):
// a header, an allocation table, a directory and eight sectors.
func compound(name string, stream []byte) string {
	const end, none = uint32(0xfffffffe), uint32(0xffffffff)
	padded := func(size int, fields ...any) []byte { return pack(pack(fields...), make([]byte, size))[:size] }
	entry := func(name string, kind byte, child, start, size uint32) []byte {
		return pack(padded(64, wide(name)), 2*len(name)+2, kind, byte(1), none, none, child, make([]byte, 36), start, uint64(size))
	}
	return string(pack(
		padded(512, compoundSignature, make([]byte, 16), 0x3e, 3, 0xfffe, 9, 6, make([]byte, 10),
			[]uint32{1, 1, 0, 4096, end, 0, end, 0, 0}),
		padded(512, []uint32{0xfffffffd, end, 3, 4, 5, 6, 7, 8, 9, end}),
		padded(512, entry("Root Entry", 5, 1, end, 0), entry(name, 2, none, 2, 4096)),
		padded(4096, stream)))
}

func formula(row, column int, result any) []byte {
	return record(recordFormula, row, column, 0, result, make([]byte, 8))
}

var everyRecord = biff(
	pack(
		record(recordFormat, 164, 10, byte(0), `0.0" days"`),
		record(recordXF, 0, 0), record(recordXF, 0, 14), record(recordXF, 0, 164),
		// A string that turns wide midway, a rich one whose runs are split, and one with a phonetic guide.
		record(recordSST, uint32(3), uint32(3), 5, byte(0), "caf\xe9"),
		record(recordContinue, byte(1), wide("ї"), 4, byte(8), 2, "rich", "run1"),
		record(recordContinue, "run2"),
		record(recordContinue, 2, byte(5), uint32(3), wide("東京"), "ext"),
	),
	nil,
	pack(
		record(recordLabelSst, 0, 2, 0, uint32(2)), record(recordLabelSst, 0, 0, 0, uint32(0)),
		record(recordLabelSst, 0, 1, 0, uint32(1)), record(recordLabel, 0, 3, 0, 2, byte(1), wide("😀")),
		record(recordMulRk, 2, 0, 0, int32(-1<<2|2), 2, int32(1234<<2|3), 0, uint32(math.Float64bits(1.5)>>32), 2),
		record(recordRK, 2, 3, 1, int32(45356<<2|2)),
		bof, record(recordNumber, 2, 0, 0, 99.0), eof, // a chart's data
		record(recordBoolErr, 3, 0, 0, "\x01\x00"), record(recordBoolErr, 3, 1, 0, "\x07\x01"),
		record(recordNumber, 3, 2, 0, 0.30000000000000004), record(recordNumber, 3, 3, 1, 0.75),
		formula(4, 0, 2.5), formula(4, 1, "\x01\x00\x00\x00\x00\x00\xff\xff"), formula(4, 2, "\x02\x00\x07\x00\x00\x00\xff\xff"),
		formula(4, 3, "\x00\x00\x00\x00\x00\x00\xff\xff"), record(0x04bc, "a shared formula"),
		record(recordString, 4, byte(0), "te"), record(recordContinue, byte(0), "xt"),
		formula(5, 0, "\x03\x00\x00\x00\x00\x00\xff\xff"),
	),
	record(recordNumber, 0, 0, 0, 7.0),
)

func reader(content string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(content), 0, int64(len(content)))
}

// outcome puts the first sheet, or an error, on one line.
func outcome(content, name string) string {
	tabs, err := Open(reader(content), name, testLimits)
	if err != nil {
		return err.Error()
	}
	sheet, err := tabs[0].Read()
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s %v %q", tabs[0].Name, sheet.Numbers, sheet.Rows)
}

func TestXLS(t *testing.T) {
	whole := compound("Workbook", everyRecord)
	for _, test := range []struct{ content, sheet, want string }{
		{whole, "B", `B [1 3 4 5] [["caféї" "rich" "東京" "😀"] ["-1" "12.34" "1.5" "2024-03-05"] ` +
			`["True" "#N/A" "0.30000000000000004" "18:00:00"] ["2.5" "False" "#N/A" "text"]]`},
		{whole, " c", `C [1] [["7"]]`},
		{whole, "D", `no sheet "D"; the workbook has "A", "B", "C"`},
		{compound("Workbook", biff(pack(record(recordDate1904, 1), record(recordXF, 0, 22)), record(recordNumber, 0, 0, 0, 1.5))), "",
			`A [1] [["1904-01-02 12:00:00"]]`},
		{whole[:3000], "", "the workbook is cut off"},
		{compound("Workbook", everyRecord[:len(everyRecord)-6]), "C", "the workbook is cut off"},
		{compound("Workbook", biff(nil, record(recordLabelSst, 0, 0, 0, uint32(0)))), "",
			"the workbook is cut off or damaged: a cell's text is lost"},
		{compound("Workbook", biff(record(recordFilePass, 1))), "", errEncrypted.Error()},
		{compound("EncryptedPackage", nil), "", errEncrypted.Error()},
		{compound("Book", nil), "", errAncient.Error()},
		{compound("WordDocument", nil), "", errForeign.Error()},
	} {
		if got := outcome(test.content, test.sheet); !strings.HasPrefix(got, test.want) {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(everyRecord)
	f.Fuzz(func(t *testing.T, stream []byte) { checkSheet(t, compound("Workbook", stream)) })
}

func FuzzFile(f *testing.F) {
	f.Add(compound("Workbook", everyRecord))
	f.Add(zipped(parts(everyCell)))
	f.Fuzz(checkSheet)
}

func checkSheet(t *testing.T, content string) {
	tabs, _ := Open(reader(content), "", testLimits)
	for _, tab := range tabs {
		sheet, _ := tab.Read()
		ragged := slices.ContainsFunc(sheet.Rows, func(row []string) bool { return len(row) != len(sheet.Rows[0]) })
		if ragged || len(sheet.Rows) != len(sheet.Numbers) || !slices.IsSorted(sheet.Numbers) {
			t.Errorf("rows %v: %q", sheet.Numbers, sheet.Rows)
		}
	}
}
