package kernel

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// detach keeps Ctrl-C from reaching Python, which we end in good order.
func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// kill ends a detached process and all that it started.
func kill(p *os.Process) {
	exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
	p.Kill()
}
