package kernel

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"
)

// Run runs a job. What the notebook does, be it a crash or a hang, is part of the result. An error means that
// Python could not be started, that the folder could not be copied, or that ctx ended.
func (k *Kernel) Run(ctx context.Context, job Job) (*Run, error) {
	if err := k.acquire(ctx, job.Urgent); err != nil {
		return nil, err
	}
	defer k.release()
	scratch, err := newScratch(k.folder, job)
	defer os.RemoveAll(scratch.Top)
	if err != nil {
		return nil, fmt.Errorf("copying the folder of %s: %w", job.Notebook, err)
	}
	request, err := json.Marshal(struct {
		Job
		*scratchCopy
		Record bool `json:"record"`
	}{job, scratch, job.Record != nil})
	if err != nil {
		return nil, err
	}

	stream, end, err := k.connect(ctx)
	if err != nil {
		return nil, err
	}
	defer end()
	defer context.AfterFunc(ctx, func() { end() })()
	stream.Write(append(request, '\n')) // if this fails, so does the next read
	start := time.Now()
	run := k.receive(bufio.NewReader(stream), job, scratch, end)
	run.Took = time.Since(start)
	return run, context.Cause(ctx)
}

// receive reads the reports of a run until it ends, and ends it if a cell takes too long.
func (k *Kernel) receive(stream io.Reader, job Job, scratch *scratchCopy, end func() string) *Run {
	run := &Run{}
	timer := time.AfterFunc(k.timeout, func() { end() })
	defer timer.Stop()
	for {
		kind, body, err := readFrame(stream)
		if kind == 'R' && err == nil {
			job.Record(job.Cells[min(len(run.Cells), len(job.Cells)-1)].Number, body)
			continue
		}
		var report struct {
			Cell     *CellRun
			Versions map[string]string
			Died     string
		}
		if err == nil {
			err = json.Unmarshal(bytes.ReplaceAll(body, inJSON(scratch.Mirror), inJSON(scratch.Original)), &report)
		}
		switch {
		case report.Cell != nil && err == nil:
			run.Cells = append(run.Cells, *report.Cell)
			timer.Reset(k.timeout)
			continue
		case report.Versions != nil || len(run.Cells) == len(job.Cells):
			run.Versions = report.Versions
		case !timer.Stop():
			run.Stopped = fmt.Sprintf("the cell did not finish within %s; --timeout allows more", k.timeout)
		default:
			run.Stopped = fmt.Sprintf("Python died (%s)", cmp.Or(report.Died, end(), fmt.Sprint(err)))
		}
		return run
	}
}

// readFrame reads a byte that says what follows, a length in four bytes, and that many bytes.
func readFrame(stream io.Reader) (kind byte, body []byte, err error) {
	var header [5]byte
	if _, err := io.ReadFull(stream, header[:]); err != nil {
		return 0, nil, err
	}
	body = make([]byte, binary.BigEndian.Uint32(header[1:]))
	_, err = io.ReadFull(stream, body)
	return header[0], body, err
}

// inJSON spells text as it stands inside a JSON string.
func inJSON(text string) []byte {
	quoted, _ := json.Marshal(text)
	return quoted[1 : len(quoted)-1]
}
