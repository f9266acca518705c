package kernel

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coursecheck/coursecheck/mlref/sklearn"
)

//go:embed python/*.py
var python embed.FS

// A Kernel runs jobs under one Python, as many at once as there are cores. It is safe for concurrent use.
type Kernel struct {
	Python string

	timeout time.Duration
	folder  string        // holds the Python half, the socket and the scratch copies
	imports []string      // to make before forking
	slots   chan struct{} // holds a token for each run in progress
	urgent  chan struct{} // passes a slot straight to an urgent run
	start   func() error  // starts the server, once
	stop    func()
}

// forks says whether one interpreter serves all runs. Elsewhere each run starts its own.
var forks = runtime.GOOS != "windows"

// New returns a kernel that allows each cell the given time, and is ready for the imports in some code. It
// starts Python when the first job comes. The caller must close it.
func New(pythonPath string, timeout time.Duration, code ...string) (*Kernel, error) {
	path, err := Find(pythonPath)
	if err != nil {
		return nil, err
	}
	k := &Kernel{Python: path, timeout: timeout, imports: imports(code), stop: func() {}}
	k.slots, k.start = make(chan struct{}, runtime.GOMAXPROCS(0)), sync.OnceValue(k.serve)
	k.urgent = make(chan struct{})
	if k.folder, err = os.MkdirTemp("", "coursecheck"); err != nil {
		return nil, err
	}
	own, _ := fs.Sub(python, "python")
	scripts := filepath.Join(k.folder, "python")
	if err := cmp.Or(os.CopyFS(scripts, own), os.CopyFS(scripts, sklearn.Python)); err != nil {
		k.Close()
		return nil, err
	}
	return k, nil
}

// Close ends every run, and removes the scratch files.
func (k *Kernel) Close() {
	k.stop()
	os.RemoveAll(k.folder)
}

// acquire waits for a core. Urgent runs get theirs before the others, which go in the order of their arrival.
func (k *Kernel) acquire(ctx context.Context, urgent bool) error {
	var passed chan struct{}
	if urgent {
		passed = k.urgent
	}
	select {
	case k.slots <- struct{}{}:
	case <-passed:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	return nil
}

func (k *Kernel) release() {
	select {
	case k.urgent <- struct{}{}:
	default:
		<-k.slots
	}
}

// Only these libraries are imported ahead of time. Importing them changes nothing that a notebook could see,
// which is not so of sklearn.experimental.
var importLine = regexp.MustCompile(
	`(?m)^\s*(?:import|from) +((?:numpy|pandas|scipy|sklearn|matplotlib|seaborn|statsmodels)\b[\w.]*)(?: +import +(\w+))?`)

func imports(code []string) (modules []string) {
	for _, text := range code {
		for _, match := range importLine.FindAllStringSubmatch(text, -1) {
			modules = append(modules, match[1])
			if !strings.Contains(match[1], ".") && match[2] != "" {
				modules = append(modules, match[1]+"."+match[2])
			}
		}
	}
	modules = slices.DeleteFunc(modules, func(module string) bool { return strings.Contains(module, "experimental") })
	slices.Sort(modules)
	return slices.Compact(modules)
}

// A process is a Python that runs server.py.
type process struct {
	io.Reader
	io.WriteCloser
	command *exec.Cmd
	stderr  bytes.Buffer
}

func (k *Kernel) launch(arguments ...string) (p *process, err error) {
	p = &process{command: exec.Command(k.Python, filepath.Join(k.folder, "python", "server.py"))}
	p.command.Args = append(p.command.Args, arguments...)
	p.command.Dir, p.command.Stderr = k.folder, &p.stderr
	p.command.Env = slices.Concat([]string{
		// The runs share the cores, so each keeps to one unless the user has said otherwise.
		"OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "MKL_NUM_THREADS=1", "VECLIB_MAXIMUM_THREADS=1",
		"PYTHONHASHSEED=0",
	}, os.Environ(), []string{
		"PATH=" + filepath.Dir(k.Python) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"IPYTHONDIR=" + k.folder,
		"JOBLIB_MULTIPROCESSING=0",                // n_jobs uses threads, in which our hooks still hold
		"OBJC_DISABLE_INITIALIZE_FORK_SAFETY=YES", // macOS would otherwise end a forked child
	})
	detach(p.command)
	if p.WriteCloser, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	if p.Reader, err = p.command.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, fmt.Errorf("cannot run %s: %w", k.Python, errors.Unwrap(err))
	}
	return p, nil
}

// failure waits for the process to end, and returns the last thing that it said.
func (p *process) failure() string {
	err := p.command.Wait()
	said := strings.TrimSpace(p.stderr.String())
	return cmp.Or(said[strings.LastIndexByte(said, '\n')+1:], fmt.Sprint(cmp.Or(err, errors.New("it is not Python"))))
}

func (k *Kernel) socket() string { return filepath.Join(k.folder, "socket") }

// serve starts the interpreter that forks. It ends, with all its runs, when its standard input is closed, so
// nothing is left behind even if we are killed.
func (k *Kernel) serve() error {
	server, err := k.launch(append([]string{k.socket()}, k.imports...)...)
	if err != nil {
		return err
	}
	if line, _ := bufio.NewReader(server).ReadString('\n'); line != "ready\n" {
		server.Close()
		return fmt.Errorf("%s cannot run notebooks: %s", k.Python, server.failure())
	}
	k.stop = func() {
		server.Close()
		server.command.Wait()
	}
	return nil
}

// connect returns the stream of a new run, and a function that ends the run and says how its process died.
func (k *Kernel) connect(ctx context.Context) (stream io.ReadWriter, end func() string, err error) {
	if !forks {
		p, err := k.launch("")
		if err != nil {
			return nil, nil, err
		}
		return p, sync.OnceValue(func() string { kill(p.command.Process); return p.failure() }), nil
	}
	if err := k.start(); err != nil {
		return nil, nil, err
	}
	connection, err := new(net.Dialer).DialContext(ctx, "unix", k.socket())
	if err != nil {
		return nil, nil, cmp.Or(context.Cause(ctx), fmt.Errorf("%s has stopped serving: %w", k.Python, err))
	}
	return connection, func() string { connection.Close(); return "" }, nil
}
