package tablefile_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/frame"
	"github.com/coursecheck/coursecheck/mlref/internal/oracle"
	"github.com/coursecheck/coursecheck/mlref/tablefile"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const clean = "id,full name,amount\n1,Іван,1234.5\n2,\"Doe, J\",-0.25\n"

var required = []tablefile.Column{
	{Name: "id", Kind: frame.Int}, {Name: "full name", Kind: frame.Text}, {Name: "amount", Kind: frame.Float},
}

var saved = map[string]string{
	"clean":             clean,
	"no last ending":    strings.TrimSpace(clean),
	"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                strings.ReplaceAll(clean, "\n", "\r"),
	"BOM":               "\ufeff" + clean,
	"UTF-16LE":          oracle.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
	"UTF-16BE":          oracle.Must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)),
	"semicolons":        "id;full name;amount\n1;Іван;1234,5\n2;Doe, J;-0,25\n",
	"semicolon, points": "id;full name;amount\n1;Іван;1234.5\n2;Doe, J;-0.25\n",
	"tabs":              "id\tfull name\tamount\n1\tІван\t1\u00a0234,5\n2\tDoe, J\t−0,25\n",
	"quoted decimals":   "id,full name,amount\n1,Іван,\"1234,5\"\n2,\"Doe, J\",\"-0,25\"\n",
	"thousands":         "id,full name,amount\n1,Іван,\"1,234.5\"\n2,\"Doe, J\",-.25\n",
	"German thousands":  "id;full name;amount\n1;Іван;1.234,5\n2;Doe, J;-2,5E-1\n",
	"Excel's hint":      "sep=|\nid|full name|amount\n1|Іван|1234.5\n2|Doe, J|-0.25\n",
	"blank rows":        "\n,,\n" + strings.ReplaceAll(clean, "\n", "\n \n,,\n"),
	"title":             "Credit\n" + clean,
	"padded title":      "Credit,,\n,,\n" + clean,
	"title with comma":  "Credit, spring\n" + clean,
	"preamble":          "Credit\nYear,2024\nBy:,us\n\n" + clean,
	"margins":           ",id,full name,amount,\n,1,Іван,1234.5,\n,2,\"Doe, J\",-0.25,\n",
	"spaces":            " id , full  name,amount \n1, Іван , 1234.5\n 2, \"Doe, J\" ,-0.25\n",
}

func csvOf(f *frame.Frame) string {
	var text strings.Builder
	_ = f.WriteCSV(&text)
	return text.String()
}

func TestEveryWayOfSavingReadsAlike(t *testing.T) {
	for name, content := range saved {
		for _, columns := range [][]tablefile.Column{nil, required} {
			got, err := tablefile.Read(save(t, []byte(content)), tablefile.Options{}, columns...)
			if err != nil || csvOf(got) != clean {
				t.Errorf("%s, %d required: %v\n%v", name, len(columns), err, got)
			}
		}
	}
}

func TestInference(t *testing.T) {
	for _, test := range []struct{ content, kinds, csv string }{
		{"a,b,c,d\n007,1.0,TRUE,true\n+2,2,false,\n", "[int float bool text]", "a,b,c,d\n7,1.0,True,True\n2,2.0,False,\n"},
		{"a,b,c\n9007199254740993,99999999999999999999,-Inf\n1,1,1e400\n", "[int text float]",
			"a,b,c\n9007199254740993,99999999999999999999,-inf\n1,1,inf\n"},
		{"a,b,c,d,e\n0x1p2,1_0,1e,.,12 34\n", "[text text text text text]", "a,b,c,d,e\n0x1p2,1_0,1e,.,12 34\n"},
		{",a,a,a.1\n0,1,2,3\n", "[int int int int]", "Unnamed: 0,a,a.2,a.1\n0,1,2,3\n"},
		{"a,b,c\n1\n2,5\" disk\n", "[int text float]", "a,b,c\n1,,\n2,\"5\"\" disk\",\n"},
		{"price\n1,5\n2\n", "[float]", "price\n1.5\n2.0\n"},
		{"Growth\ncountry,2019,2020\nUA,1,2\n", "[text int int]", "country,2019,2020\nUA,1,2\n"},
		{"a;b\n1.234;1,234\n", "[text float]", "a,b\n1.234,1.234\n"},
		{"a,b\n", "[text text]", "a,b\n"},
	} {
		got, err := tablefile.Read(save(t, []byte(test.content)), tablefile.Options{})
		if err != nil {
			t.Errorf("%q: %v", test.content, err)
		} else if kinds := fmt.Sprint(mlref.Map(got.Columns(), frame.Column.Kind)); kinds != test.kinds || csvOf(got) != test.csv {
			t.Errorf("%q gave %s %q, want %s %q", test.content, kinds, csvOf(got), test.kinds, test.csv)
		}
	}
}

func TestErrorsNamePlaceAndCause(t *testing.T) {
	const header = "ID,Full_Name,Amount\n"
	for content, want := range map[string]string{
		" \n,,\n":                                  `t.csv: there is no table: every cell is empty`,
		"\nid,sum\n1,2\n":                          `t.csv, row 2: no column "full name", "amount"; the header has "id", "sum"`,
		"id,full name,amount,Id\n":                 `t.csv, row 1: columns 1 and 4 are both called "id"`,
		header + "1,\"a\nb\",2\n2,c,many\n":        `t.csv, row 4, column "Amount": "many" is not a number`,
		header + "1.5,a,2\n":                       `t.csv, row 2, column "ID": "1.5" is not a whole number`,
		header + "1,a,n/a\n":                       `t.csv, row 2, column "Amount": the value is missing`,
		header + "1,a,\"1,234\"\n":                 `t.csv, row 2, column "Amount": "1,234" could be thousands or a fraction`,
		header + "1,a,2\n2,Doe, J,3\n":             `t.csv, row 3: 4 cells under a header of 3 (row 1): a cell that contains ',' must`,
		header + "1,a,2\n2,b":                      `t.csv, row 3: the file is cut off after 2 of this row's 3 cells`,
		header + "1,a,2\n2,\"Doe":                  `t.csv, row 3: a quotation mark is never closed`,
		header + "1,\xb2\xe2,2\n":                  `t.csv, row 2: this is not UTF-8 text`,
		"i\x00d\x00":                               `t.csv, row 1: a zero byte`,
		"\xff\xfei\x00d":                           `t.csv, row 1: this is not utf-16le text`,
		strings.Repeat("a;", tablefile.MaxColumns): `t.csv, row 1: the table passes the limit of 100 thousand columns`,
		"<html><table>":                            `t.csv: this is a web page`,
		"PK\x03\x04":                               `t.csv: the workbook is cut off or damaged`,
		strings.Repeat("a,", 1e4) + strings.Repeat("\n1", 6e3): `t.csv, row 5001: the table passes the limit of 50 million cells`,
	} {
		table, err := tablefile.Parse("t.csv", []byte(content), tablefile.Options{})
		if err == nil {
			_, err = table.Frame(required...)
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q: %v, want %s", content, err, want)
		}
	}
}

// The first rows do not show what these columns are, and the file is longer than any buffer.
func TestWhatShowsOnlyInTheLastRow(t *testing.T) {
	const rows = 10_000
	start := "code,id,note,amount\r\n" + strings.Repeat("007,1,\"a\r\n\"\"b\",2\r\n\r\n", rows)
	path := save(t, []byte(start+"x,9007199254740993,c,\r\n"))
	want := "code,id,note,amount\n" + strings.Repeat("007,1,\"a\r\n\"\"b\",2.0\n", rows) + "x,9007199254740993,c,\n"
	if got := csvOf(oracle.Must(tablefile.Read(path, tablefile.Options{}))); got != want {
		t.Errorf("read %.60q, ending in %q", got, got[max(0, len(got)-60):])
	}
	for column, want := range map[tablefile.Column]string{
		{Name: "code", Kind: frame.Int}:     `row 30002, column "code": "x" is not a number`,
		{Name: "amount", Kind: frame.Float}: `row 30002, column "amount": the value is missing`,
	} {
		if _, err := tablefile.Read(path, tablefile.Options{}, column); !strings.HasSuffix(fmt.Sprint(err), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

func TestExpectedNamesFindTheHeader(t *testing.T) {
	for content, line := range map[string]int{
		"Roster\nEmail\na@example.org\n":            2,
		"Group, spring\nid,email\ns1,a@example.org": 2,
		"Login,Role\nann,Student\n":                 1,
	} {
		table := oracle.Must(tablefile.Parse("t", []byte(content), tablefile.Options{Headers: []string{"id", "email", "student"}}))
		if got := table.Rows[table.Header].Line; got != line {
			t.Errorf("%q: header on line %d, want %d", content, got, line)
		}
	}
}

func TestCodePageSurvivesAnEdit(t *testing.T) {
	encode := func(text string) []byte { return oracle.Must(charmap.Windows1251.NewEncoder().Bytes([]byte(text))) }
	table := oracle.Must(tablefile.Parse("t", encode("id;Оцінка\r\n\"007\"\r\n\"008\";1,5\r\n"),
		tablefile.Options{Encoding: "cp1251"}))
	table.Body()[0].Cells[table.Find("оцінка")] = "так; 5"
	var written bytes.Buffer
	if err := table.WriteCSV(&written); err != nil ||
		!bytes.Equal(written.Bytes(), encode("id;Оцінка\r\n007;\"так; 5\"\r\n\"008\";1,5\r\n")) {
		t.Errorf("wrote %q: %v", written.Bytes(), err)
	}
	table.Body()[0].Cells[1] = "😀"
	if err := table.WriteCSV(&written); err == nil {
		t.Error("wrote text that the code page lacks")
	}
}

func TestScoringWorkbook(t *testing.T) {
	const path = "../../../shared/data/scoring.xls"
	if _, err := os.Stat(path); err != nil {
		t.Skip("needs the reference material: ", err)
	}
	// The SHA-256 of pandas.read_excel(path).to_csv(index=False).
	const want = "9a1c108106c94db6c1baaa06888703f2482e17485166f69b866861b676bc54c9"
	table := oracle.Must(tablefile.Read(path, tablefile.Options{}))
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(csvOf(table)))); got != want {
		t.Errorf("the table differs from pandas'; it starts\n%v", table.Head(3))
	}
}

// FuzzText checks that whatever is read can be typed, and is written back byte for byte.
func FuzzText(f *testing.F) {
	for _, content := range saved {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		table, err := tablefile.Parse("t", content, tablefile.Options{})
		if err != nil || table.Sheet != "" {
			return
		}
		typed, err := table.Frame()
		if err != nil || typed.Len() != len(table.Body()) {
			t.Fatalf("%d rows became %v: %v", len(table.Body()), typed, err)
		}
		if read, err := tablefile.Read(save(t, content), tablefile.Options{}); err != nil || csvOf(read) != csvOf(typed) {
			t.Fatalf("Read gave %v, and Frame %v: %v", read, typed, err)
		}
		_, _ = table.Frame(required...)
		var written bytes.Buffer
		if err := table.WriteCSV(&written); err != nil || !slices.Equal(written.Bytes(), content) {
			t.Fatalf("wrote %q: %v", written.Bytes(), err)
		}
	})
}
