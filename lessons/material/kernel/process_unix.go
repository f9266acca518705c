//go:build !windows

package kernel

import (
	"os"
	"os/exec"
	"syscall"
)

// detach keeps Ctrl-C from reaching Python, which we end in good order, and keeps its cells off the terminal.
func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// kill ends a detached process and all that it started.
func kill(p *os.Process) { syscall.Kill(-p.Pid, syscall.SIGKILL) }
