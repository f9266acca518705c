package gradescope

import (
	"bytes"
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons"
	"golang.org/x/mod/semver"
)

const (
	mainPackage = "./tools/coursecheck"
	howToBuild  = "pass --linux-binary the program in this release's linux-amd64 archive, or the one that " +
		"`CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build " + mainPackage + "` makes in a clone"
)

// LinuxBinary returns a coursecheck that runs on Gradescope. It is the named file if there is one, or else the running
// program if that fits. Otherwise it is built from the checkout, or from the clone that this program was built in.
func LinuxBinary(named string, checkout lessons.Checkout) ([]byte, error) {
	if named != "" {
		binary, err := os.ReadFile(named)
		if err == nil && !runsOnGradescope(binary) {
			err = fmt.Errorf("%s would not run on Gradescope's Linux: %s", named, howToBuild)
		}
		return binary, err
	}
	if self, err := os.Executable(); err == nil {
		if binary, err := os.ReadFile(self); err == nil && runsOnGradescope(binary) {
			return binary, nil
		}
	}
	cause := errors.New("the source is not at hand")
	for _, source := range []string{string(checkout), ownSource()} {
		if _, err := os.Stat(filepath.Join(source, mainPackage)); source != "" && err == nil {
			binary, err := build(source)
			if err == nil {
				return binary, nil
			}
			cause = err
		}
	}
	return nil, fmt.Errorf("the bundle needs coursecheck for Linux, which could not be built (%w): %s", cause, howToBuild)
}

// runsOnGradescope reports whether a program runs on Gradescope's default image,
// Ubuntu 22.04 on x86-64. A plain `go install` may link the C library, and then
// must need no newer one than that image has.
func runsOnGradescope(binary []byte) bool {
	const loader, newestGlibc = "/lib64/ld-linux-x86-64.so.2\x00", "v2.35"
	file, err := elf.NewFile(bytes.NewReader(binary))
	if err != nil || file.Machine != elf.EM_X86_64 || file.OSABI != elf.ELFOSABI_NONE && file.OSABI != elf.ELFOSABI_LINUX {
		return false
	}
	interp := file.Section(".interp")
	if interp == nil {
		return true
	}
	path, _ := interp.Data()
	symbols, err := file.ImportedSymbols()
	return err == nil && string(path) == loader && !slices.ContainsFunc(symbols, func(s elf.ImportedSymbol) bool {
		return semver.Compare("v"+strings.TrimPrefix(s.Version, "GLIBC_"), newestGlibc) > 0
	})
}

// ownSource returns the top of the tree that this file was compiled in.
func ownSource() string {
	_, file, _, _ := runtime.Caller(0)
	if !filepath.IsAbs(file) { // built with -trimpath
		return ""
	}
	return filepath.Join(file, "../../../../..")
}

func build(source string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "coursecheck")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, "coursecheck")
	command := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, mainPackage)
	command.Dir = source
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH=amd64", "GOAMD64=v1", "GOPROXY=off")
	if output, err := command.CombinedOutput(); err != nil {
		line, _, _ := bytes.Cut(output, []byte("\n"))
		return nil, errors.New(cmp.Or(string(line), err.Error()))
	}
	return os.ReadFile(binary)
}
