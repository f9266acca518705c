package atomicfile_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/tools/internal/atomicfile"
)

// wantAlone fails unless the file has the given text, and no draft lies beside it.
func wantAlone(t *testing.T, path, want string) {
	t.Helper()
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(text) != want || len(entries) != 1 {
		t.Errorf("the file holds %q, want %q; its folder holds %v", text, want, entries)
	}
}

func TestAFailedWriteKeepsTheOldFileAndTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "key")
	if err := atomicfile.Write(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := atomicfile.Stream(path, 0o600, func(draft *os.File) error {
		draft.WriteString("half")
		return fmt.Errorf("student 7: %w", io.ErrUnexpectedEOF)
	})
	if !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(err.Error(), path+": student 7: ") {
		t.Errorf("got %v", err)
	}
	wantAlone(t, path, "old")

	if err := atomicfile.Write(filepath.Dir(path), nil, 0o600); err == nil || strings.Contains(err.Error(), "draft") {
		t.Errorf("writing over a folder gave %v", err)
	}
}

func TestAnInterruptLeavesNoDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	err := atomicfile.Stream(path, 0o600, func(draft *os.File) error {
		delivered := make(chan os.Signal, 1)
		signal.Notify(delivered, os.Interrupt)
		defer signal.Stop(delivered)
		if self, _ := os.FindProcess(os.Getpid()); self.Signal(os.Interrupt) != nil {
			t.Skip("a process cannot interrupt itself on this system")
		}
		<-delivered
		_, err := draft.WriteString("whole")
		return err
	})
	if !errors.Is(err, atomicfile.ErrInterrupted) {
		t.Errorf("got %v", err)
	}
	wantAlone(t, path, "whole")
}

func BenchmarkWrite(b *testing.B) {
	for name, write := range map[string]func(string, []byte, os.FileMode) error{
		"synced": atomicfile.Write, "unsynced": atomicfile.WriteUnsynced, "os.WriteFile": os.WriteFile,
	} {
		b.Run(name, func(b *testing.B) {
			folder, page := b.TempDir(), make([]byte, 4096)
			for i := 0; b.Loop(); i++ {
				if err := write(filepath.Join(folder, strconv.Itoa(i)), page, 0o600); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
