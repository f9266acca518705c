// Package browsertest shows pages to headless Chromium, so that a test can ask
// how they are laid out. It speaks the DevTools protocol over a pair of pipes.
package browsertest

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"
)

// A Browser has one tab. Its methods end the test if they fail.
type Browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	sent     int
}

type object = map[string]any

// Start runs the Chromium on PATH until the test ends, or skips the test.
func Start(t *testing.T) *Browser {
	t.Helper()
	command := exec.Command(find(t), "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile(t),
		"--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync")
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox") // or it refuses to start
	}
	theirInput, commands := pipe(t)
	replies, theirOutput := pipe(t)
	command.ExtraFiles = []*os.File{theirInput, theirOutput}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	theirInput.Close()
	theirOutput.Close()
	t.Cleanup(func() {
		commands.Close() // which ends Chromium
		defer time.AfterFunc(10*time.Second, func() { command.Process.Kill() }).Stop()
		command.Wait()
	})
	replies.SetReadDeadline(time.Now().Add(5 * time.Minute))

	b := &Browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	return b
}

func find(t *testing.T) string {
	if runtime.GOOS == "windows" {
		t.Skip("Go cannot hand Chromium its pipes on Windows")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("there is no chromium on PATH")
	return ""
}

// profile returns a folder for Chromium's settings. Its helpers may still be writing there as it ends, which
// t.TempDir would count as a failure.
func profile(t *testing.T) string {
	folder, err := os.MkdirTemp("", "chromium")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(folder) })
	return folder
}

func pipe(t *testing.T) (r, w *os.File) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close(); w.Close() })
	return r, w
}

// A View is a way to look at a page.
type View struct {
	Width       int // in CSS pixels
	Dark, Print bool
}

// Load replaces the tab's page.
func (b *Browser) Load(html []byte) {
	b.t.Helper()
	var page struct {
		FrameTree struct{ Frame struct{ ID string } }
	}
	b.call("Page.getFrameTree", object{}, &page)
	b.call("Page.setDocumentContent", object{"frameId": page.FrameTree.Frame.ID, "html": string(html)}, nil)
}

// Show changes the view.
func (b *Browser) Show(v View) {
	b.t.Helper()
	media, scheme := "screen", "light"
	if v.Print {
		media = "print"
	}
	if v.Dark {
		scheme = "dark"
	}
	b.call("Emulation.setScrollbarsHidden", object{"hidden": true}, nil)
	b.call("Emulation.setDeviceMetricsOverride",
		object{"width": v.Width, "height": 800, "deviceScaleFactor": 1, "mobile": false}, nil)
	b.call("Emulation.setEmulatedMedia",
		object{"media": media, "features": []object{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
}

// Evaluate runs JavaScript in the page, and decodes its value into result.
func (b *Browser) Evaluate(script string, result any) {
	b.t.Helper()
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails json.RawMessage
	}
	reply.Result.Value = result
	b.call("Runtime.evaluate", object{"expression": script, "returnByValue": true}, &reply)
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("the script failed: %s", reply.ExceptionDetails)
	}
}

// call sends a command and waits for its reply. A zero byte ends each message.
func (b *Browser) call(method string, params object, result any) {
	b.t.Helper()
	check := func(err error) {
		b.t.Helper()
		if err != nil {
			b.t.Fatalf("Chromium, %s: %v", method, err)
		}
	}
	b.sent++
	message, err := json.Marshal(object{"id": b.sent, "sessionId": b.session, "method": method, "params": params})
	check(err)
	_, err = b.commands.Write(append(message, 0))
	check(err)

	var reply struct {
		ID            int
		Result, Error json.RawMessage
	}
	for reply.ID != b.sent { // events have none
		message, err = b.replies.ReadBytes(0)
		check(err)
		check(json.Unmarshal(message[:len(message)-1], &reply))
	}
	if reply.Error != nil {
		b.t.Fatalf("Chromium, %s: %s", method, reply.Error)
	}
	if result != nil {
		check(json.Unmarshal(reply.Result, result))
	}
}
