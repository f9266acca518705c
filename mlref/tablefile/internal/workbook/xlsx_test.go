package workbook

import (
	"archive/zip"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

const everyCell = `<row r="2"><c r="A2" t="s"><v>0</v></c><c r="C2" t="inlineStr"><is><t>007</t></is></c>
<c t="s"><v>1</v></c></row>
<row><c><v>0.10000000000000001</v></c><c t="b"><v>1</v></c><c s="1"><v>45356.5</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>
<row r="9"><c t="str"><f>A2</f><v>a&amp;b</v></c><c s="1"/><c s="2"><v>1.5</v></c><c><v>9007199254740993</v></c></row>`

func parts(rows string) map[string]string {
	return map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets>
			<sheet name="Old" state="hidden" r:id="old"/><sheet name="Data" r:id="data"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships>
			<Relationship Id="old" Type="x/worksheet" Target="old.xml"/>
			<Relationship Id="data" Type="x/worksheet" Target="/xl/data.xml"/>
			<Relationship Type="x/styles" Target="styles.xml"/>
			<Relationship Type="x/sharedStrings" Target="Strings.xml"/></Relationships>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d/m/yy"/>
			<numFmt numFmtId="165" formatCode="[h]:mm"/></numFmts>
			<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
		"xl/strings.xml": `<sst><si><r><rPr><b/></rPr><t>ri</t></r><r><t>ch</t></r><rPh><t>guide</t></rPh></si>
			<si><t>a_x000D_b_x</t></si></sst>`,
		"xl/old.xml": `<x:worksheet xmlns:x="x"><x:sheetData>
			<x:row><x:c><x:v>1</x:v></x:c></x:row></x:sheetData></x:worksheet>`,
		"xl/data.xml": `<?xml version="1.0"?><worksheet><cols/><sheetData>` + rows + `</sheetData></worksheet>`,
	}
}

func zipped(parts map[string]string) string {
	files := fstest.MapFS{}
	for name, content := range parts {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	var content strings.Builder
	archive := zip.NewWriter(&content)
	if archive.AddFS(files) != nil || archive.Close() != nil {
		panic("cannot zip")
	}
	return content.String()
}

func TestXLSX(t *testing.T) {
	whole, cut := zipped(parts(everyCell)), parts(everyCell)
	cut["xl/data.xml"], _, _ = strings.Cut(cut["xl/data.xml"], `<row r="9">`)
	for _, test := range []struct{ content, sheet, want string }{
		{whole, "", `Data [2 3 9] [["rich" "" "007" "a\rb_x"] ["0.1" "True" "2024-03-05 12:00:00" "#N/A"] ` +
			`["a&b" "" "1.5" "9007199254740993"]]`},
		{whole, "old", `Old [1] [["1"]]`},
		{whole[:len(whole)/2], "", "the workbook is cut off"},
		{zipped(cut), "", "the workbook is cut off"},
		{zipped(parts(`<row><c t="s"><v>2</v></c></row>`)), "", "the workbook is cut off or damaged: a cell's text is lost"},
		{zipped(parts(strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 7))), "", ErrCells.Error()},
		{zipped(parts(strings.Repeat(" ", testLimits.Bytes))), "", `"xl/data.xml" unpacks to more than the limit of 1 MB`},
		{zipped(map[string]string{"content.xml": ""}), "", errForeign.Error()},
	} {
		if got := outcome(test.content, test.sheet); !strings.HasPrefix(got, test.want) {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

// FuzzPlainXML holds the tokens that we read ourselves to those of encoding/xml.
func FuzzPlainXML(f *testing.F) {
	for _, seed := range []string{everyCell, `<x:c r="A1" t='s' /><c /><!-- > --><v>1<![CDATA[<]]>é</v>`, `<c r="<"/>`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, part string) {
		describeNext := func(e *elements) string {
			before := e.depth
			if e.next(); e.depth > before {
				return fmt.Sprintf("%d %s %q", e.depth, e.name, e.attributes)
			}
			return fmt.Sprintf("%d %q %v", e.depth, e.characters, e.err)
		}
		got, want := newElements(strings.NewReader(part)), newElements(strings.NewReader(part))
		for want.err == nil {
			want.decoding = true
			if got, want := describeNext(got), describeNext(want); got != want {
				t.Fatalf("got  %s\nwant %s", got, want)
			}
		}
	})
}

// FuzzSheetXML checks that any rows and shared strings give a sheet or an error, and never a panic.
func FuzzSheetXML(f *testing.F) {
	f.Add(everyCell, `<si><r><t>ri</t></r></si><si><t>a_x000D_b</t></si>`)
	f.Add(`<row r="0"><c r="1" s="-1"><v>1e308</v></c><c s="1"><v>-1</v></c><c t="s"><v>NaN</v></c></row>`, "")
	f.Fuzz(func(t *testing.T, rows, shared string) {
		book := parts(rows)
		book["xl/strings.xml"] = "<sst>" + shared + "</sst>"
		if outcome(zipped(book), "") == "" {
			t.Error("there is neither a sheet nor an error")
		}
	})
}
