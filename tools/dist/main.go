// Dist builds coursecheck for every platform: an archive, a wheel that carries the binary, and their checksums.
// Run it from the top of the checkout:
//
//	go run ./tools/dist [-wheel] FOLDER
//
// It prints the name of each file that it writes. It needs only Go, so that pip can call it with no package index.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
)

// A platform is a target of Go's, with the wheel tags under which pip installs it.
type platform struct {
	os, arch string
	tags     []string
}

// The binary is static, so it fits any Linux. Go 1.26 needs macOS 12.
var platforms = []platform{
	{"linux", "amd64", []string{"manylinux2014_x86_64", "musllinux_1_1_x86_64"}},
	{"linux", "arm64", []string{"manylinux2014_aarch64", "musllinux_1_1_aarch64"}},
	{"darwin", "amd64", []string{"macosx_12_0_x86_64"}},
	{"darwin", "arm64", []string{"macosx_12_0_arm64"}},
	{"windows", "amd64", []string{"win_amd64"}},
	{"windows", "arm64", []string{"win_arm64"}},
}

func main() {
	log.SetFlags(0)
	wheelOnly := flag.Bool("wheel", false, "build only the wheel for this machine")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: go run ./tools/dist [-wheel] FOLDER")
	}
	if err := run(flag.Arg(0), *wheelOnly); err != nil {
		log.Fatal("dist: ", err)
	}
}

func run(folder string, wheelOnly bool) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var checksums []byte
	write := func(f file) error {
		fmt.Println(f.name)
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(f.data), f.name)
		return atomicfile.Write(filepath.Join(folder, f.name), f.data, 0o666)
	}
	chosen := platforms
	if wheelOnly {
		i := slices.IndexFunc(platforms, func(p platform) bool { return p.os == runtime.GOOS && p.arch == runtime.GOARCH })
		if i < 0 {
			return fmt.Errorf("there is no wheel for %s on %s: use go install", runtime.GOOS, runtime.GOARCH)
		}
		chosen = platforms[i : i+1]
	}
	for _, p := range chosen {
		r, err := build(p)
		if err != nil {
			return err
		}
		if err := write(r.wheel()); err != nil || wheelOnly {
			return err
		}
		if err := write(r.archive()); err != nil {
			return err
		}
	}
	return write(file{name: "SHA256SUMS", data: checksums})
}
