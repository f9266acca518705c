package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const mainPackage = "./tools/coursecheck"

// A file is a member of a package, or a package itself.
type file struct {
	name string
	data []byte
	mode fs.FileMode
}

// A release is what is shipped for one platform.
type release struct {
	platform
	binary, notices file
}

func build(p platform) (*release, error) {
	scratch, err := os.MkdirTemp("", "coursecheck-dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	r := &release{p, file{name: "coursecheck", mode: 0o755}, file{name: "NOTICES.txt", mode: 0o644}}
	if p.os == "windows" {
		r.binary.name += ".exe"
	}
	binary := filepath.Join(scratch, r.binary.name)
	if _, err := p.goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, mainPackage); err != nil {
		return nil, err
	}
	if r.binary.data, err = os.ReadFile(binary); err != nil {
		return nil, err
	}
	r.notices.data, err = p.notices()
	return r, err
}

func (p platform) goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOAMD64=v1", "GOOS="+p.os, "GOARCH="+p.arch)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s on %s: %w", args[0], p.os, p.arch, err)
	}
	return strings.TrimSpace(string(output)), nil
}

var isNotice = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|third_party_licenses/)`).MatchString

// notices joins the credits of our own data with the licences of Go and of every module that the binary links.
func (p platform) notices() ([]byte, error) {
	var text []byte
	for _, name := range []string{"NOTICE.md", "mlref/datasets/data/README.md"} {
		credits, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		text = append(append(text, credits...), '\n')
	}
	const nameAndFolder = `{{if .Standard}}Go={{.Root}}{{else if not .Module.Main}}{{.Module.Path}}={{.Module.Dir}}{{end}}`
	listed, err := p.goTool("list", "-deps", "-f", nameAndFolder, mainPackage)
	if err != nil {
		return nil, err
	}
	for _, module := range slices.Compact(slices.Sorted(strings.SplitSeq(listed, "\n"))) {
		name, folder, _ := strings.Cut(module, "=")
		files := os.DirFS(folder)
		top, _ := fs.Glob(files, "*")
		below, _ := fs.Glob(files, "THIRD_PARTY_LICENSES/*") // as gonum has
		before := len(text)
		for _, path := range slices.DeleteFunc(append(top, below...), func(path string) bool { return !isNotice(path) }) {
			licence, err := fs.ReadFile(files, path)
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "# %s: %s\n\n%s\n", name, path, licence)
		}
		// Debian keeps Go's licence elsewhere. The modules of golang.org/x have the same one.
		if len(text) == before && name != "Go" {
			return nil, fmt.Errorf("found no licence of %s in %s", name, folder)
		}
	}
	return text, nil
}
