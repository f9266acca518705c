package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
)

var sample = &release{platforms[0], file{"coursecheck", []byte("abc"), 0o755}, file{"NOTICES.txt", []byte("n"), 0o644}}

func TestAWheelRecordsAnExecutableScript(t *testing.T) {
	wheel := sample.wheel()
	if want := stem + "-py3-none-manylinux2014_x86_64.musllinux_1_1_x86_64.whl"; wheel.name != want {
		t.Errorf("named %s, want %s", wheel.name, want)
	}
	files := lessons.Must(zip.NewReader(bytes.NewReader(wheel.data), int64(len(wheel.data))))
	record := string(lessons.Must(fs.ReadFile(files, stem+".dist-info/RECORD")))
	// The hash is FIPS 180's example for "abc".
	if !strings.HasPrefix(record, stem+".data/scripts/coursecheck,sha256=ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0,3\n") ||
		strings.Count(record, "\n") != len(files.File) || files.File[0].Mode() != 0o755 {
		t.Errorf("the script has mode %v, and the record of %d files is\n%s", files.File[0].Mode(), len(files.File), record)
	}
}

func TestAnArchiveHoldsAnExecutable(t *testing.T) {
	header := lessons.Must(tar.NewReader(lessons.Must(gzip.NewReader(bytes.NewReader(sample.archive().data)))).Next())
	if header.Name != "coursecheck" || header.Mode != 0o755 || header.Size != 3 {
		t.Errorf("got %+v", header)
	}
}

func TestTheNoticesCoverCodeAndData(t *testing.T) {
	t.Chdir("../..")
	notices := string(lessons.Must(platforms[0].notices()))
	for _, want := range []string{"NumPy Developers", "iris.csv", "# gonum.org/v1/gonum: LICENSE", "kong: COPYING"} {
		if !strings.Contains(notices, want) {
			t.Errorf("they lack %q", want)
		}
	}
}
