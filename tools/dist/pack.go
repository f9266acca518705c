package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"strings"
	"time"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/tools/internal/version"
)

const stem = "coursecheck-" + version.Number

// metadata requires no package, because installing a checker must not change the environment that it checks.
const metadata = `Metadata-Version: 2.1
Name: coursecheck
Version: ` + version.Number + `
Summary: Checks the numbers of a machine-learning course, and grades a personal variant for each student.
Requires-Python: >=3.10
`

// modified is the time of every member, so that one source always gives the same bytes. A zip has no earlier one.
var modified = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)

// wheel follows the Python Packaging Authority's "Binary distribution format". pip puts the binary beside Python.
func (r *release) wheel() file {
	const info = stem + ".dist-info/"
	description := "Wheel-Version: 1.0\nGenerator: coursecheck\nRoot-Is-Purelib: false\n"
	for _, tag := range r.tags {
		description += "Tag: py3-none-" + tag + "\n"
	}
	members := []file{
		{stem + ".data/scripts/" + r.binary.name, r.binary.data, r.binary.mode},
		{info + "licenses/" + r.notices.name, r.notices.data, 0o644},
		{info + "METADATA", []byte(metadata), 0o644},
		{info + "WHEEL", []byte(description), 0o644},
	}
	var record []byte
	for _, m := range members {
		hash := sha256.Sum256(m.data)
		digest := base64.RawURLEncoding.EncodeToString(hash[:])
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", m.name, digest, len(m.data))
	}
	members = append(members, file{info + "RECORD", append(record, info+"RECORD,,\n"...), 0o644})
	return file{name: stem + "-py3-none-" + strings.Join(r.tags, ".") + ".whl", data: zipped(members...)}
}

func (r *release) archive() file {
	name := stem + "-" + r.os + "-" + r.arch
	if r.os == "windows" {
		return file{name: name + ".zip", data: zipped(r.binary, r.notices)}
	}
	return file{name: name + ".tar.gz", data: tarred(r.binary, r.notices)}
}

// Writing to memory cannot fail, so zipped and tarred return no error.
func zipped(members ...file) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Method: zip.Deflate, Modified: modified}
		header.SetMode(m.mode)
		lessons.Must(archive.CreateHeader(header)).Write(m.data)
	}
	archive.Close()
	return packed.Bytes()
}

func tarred(members ...file) []byte {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, m := range members {
		archive.WriteHeader(&tar.Header{Name: m.name, Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: modified})
		archive.Write(m.data)
	}
	archive.Close()
	compressor.Close()
	return packed.Bytes()
}
