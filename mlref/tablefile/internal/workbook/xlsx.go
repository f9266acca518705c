package workbook

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// An xlsx is an Office Open XML workbook (ECMA-376): a zip of XML parts.
//
// It is not read with excelize, because its rows carry no cell types:
// its raw values turn TRUE into 1 and a date into a count of days, and its
// formatted values lose digits.
type xlsx struct {
	styles
	shared []string
	parts  map[string]*zip.File // by lower-case name
	limits Limits
}

// A link leads from one part to another.
type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:",attr"`
	Target string `xml:",attr"`
}

func openXLSX(content *io.SectionReader, limits Limits) (tabs []Tab, err error) {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, damaged("%w", err)
	}
	book := &xlsx{parts: map[string]*zip.File{}, limits: limits}
	for _, file := range archive.File {
		book.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	if book.parts["_rels/.rels"] == nil {
		return nil, errForeign
	}
	roots, err := book.links("")
	if err != nil {
		return nil, err
	}
	root := slices.IndexFunc(roots, func(l link) bool {
		return l.Type == "officeDocument" && path.Ext(l.Target) == ".xml"
	})
	if root < 0 {
		return nil, errForeign
	}
	return book.open(roots[root].Target)
}

func (book *xlsx) open(part string) (tabs []Tab, err error) {
	var index struct {
		XMLName    xml.Name
		Properties struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := book.unmarshal(part, &index); err != nil {
		return nil, err
	}
	if index.XMLName.Local != "workbook" {
		return nil, errForeign
	}
	book.from1904 = index.Properties.From1904

	links, err := book.links(part)
	worksheets := map[string]string{}
	for i := 0; i < len(links) && err == nil; i++ {
		switch l := links[i]; l.Type {
		case "styles":
			err = book.readStyles(l.Target)
		case "sharedStrings":
			err = book.stream(l.Target, book.readShared)
		case "worksheet":
			worksheets[l.ID] = l.Target
		}
	}
	for _, sheet := range index.Sheets {
		if part, found := worksheets[sheet.Link]; found {
			hidden := sheet.State != "" && sheet.State != "visible"
			tabs = append(tabs, Tab{Name: sheet.Name, hidden: hidden, fill: func(g *grid) error {
				return book.stream(part, func(e *elements) { book.readSheet(e, g) })
			}})
		}
	}
	return tabs, err
}

// links returns a part's links, with the last word of each type and the full
// name of each target.
func (book *xlsx) links(part string) ([]link, error) {
	var list struct {
		Links []link `xml:"Relationship"`
	}
	folder, name := path.Split(part)
	err := book.unmarshal(folder+"_rels/"+name+".rels", &list)
	for i, l := range list.Links {
		target, absolute := strings.CutPrefix(l.Target, "/")
		if !absolute {
			target = path.Join(folder, target)
		}
		list.Links[i] = link{l.ID, path.Base(l.Type), target}
	}
	return list.Links, err
}

func (book *xlsx) readStyles(part string) error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var sheet struct {
		Formats []format `xml:"numFmts>numFmt"`
		Styles  []format `xml:"cellXfs>xf"`
	}
	err := book.unmarshal(part, &sheet)
	for _, f := range sheet.Formats {
		book.define(f.ID, f.Code)
	}
	for _, style := range sheet.Styles {
		book.formatOf = append(book.formatOf, style.ID)
	}
	return err
}

func (book *xlsx) unmarshal(part string, into any) error {
	return book.stream(part, func(e *elements) { e.fail(e.decoder.Decode(into)) })
}

func (book *xlsx) stream(part string, read func(*elements)) error {
	file := book.parts[strings.ToLower(part)]
	if file == nil {
		return damaged("%q is not in it", part)
	}
	// archive/zip fails a part that outgrows the size it declares.
	if file.UncompressedSize64 > uint64(book.limits.Bytes) {
		return fmt.Errorf("%q unpacks to more than the limit of %d MB", part, (book.limits.Bytes+1)>>20)
	}
	content, err := file.Open()
	if err != nil {
		return damaged("%w", err)
	}
	defer content.Close()
	e := newElements(content)
	if read(e); e.err == nil {
		_, err := io.Copy(io.Discard, content) // the checksum is tested at the end
		e.fail(err)
	}
	return e.err
}
