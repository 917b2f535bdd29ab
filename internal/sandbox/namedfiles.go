//go:build linux

package sandbox

// A program that reads and writes named files must meet the limits that one on standard streams does.
// Its files are real ones in /tmp, since programs seek in them, open them to both read and write, and
// rename them. Init writes the inputs, so their pages are not the run's. The output's pages are, and are
// taken off its memory.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"quarry/internal/base/unit"
)

// firstExtraStream is the descriptor of Spec.Files[0].
const firstExtraStream = 3

// nameFiles asks for a spec's named files, if it has any.
func (r *request) nameFiles(spec Spec) {
	if spec.InputFile == "" && spec.OutputFile == "" && len(spec.FileNames) == 0 {
		return
	}
	r.Seed = cmp.Or(r.Seed, r.Dir)
	r.Dir = ""
	r.Copies = map[int]string{}
	if spec.InputFile != "" {
		r.Copies[unix.Stdin] = spec.InputFile
	}
	for i, name := range spec.FileNames {
		r.Copies[firstExtraStream+i] = name
	}
	r.OutputFile = spec.OutputFile
	if r.OutputFile != "" {
		// Some runtimes make an exception of a write past the limit. The extra byte shows that there was one.
		r.Limits.FileSize = r.Limits.Output + 1
	}
}

// cgroupLimits leave room for the output file's pages.
func (r request) cgroupLimits() Limits {
	limits := r.Limits
	if r.OutputFile != "" {
		limits.Memory += limits.FileSize
	}
	return limits
}

// copyInputs puts an empty standard input among the streams, if that is one of those copied.
func (l *launcher) copyInputs(req request, streams []int) error {
	for stream, name := range req.Copies {
		path := filepath.Join(ScratchDir, name)
		if err := withoutFileSizeLimit(req, func() error { return copyInput(path, streams[stream]) }); err != nil {
			return fmt.Errorf("copy an input to %s: %w", path, err)
		}
		if err := l.handOver(req, path); err != nil {
			return err
		}
	}
	if req.Copies[unix.Stdin] == "" {
		return nil
	}
	empty, err := unix.Open(os.DevNull, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	unix.Close(streams[unix.Stdin])
	streams[unix.Stdin] = empty
	return nil
}

func copyInput(path string, from int) error {
	var stat unix.Stat_t
	if err := unix.Fstat(from, &stat); err != nil {
		return err
	}
	if err := os.RemoveAll(path); err != nil { // a seeded file may have the name
		return err
	}
	to, err := unix.Open(path, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o644)
	if err != nil {
		return err
	}
	defer unix.Close(to)
	return sendAll(to, from, stat.Size)
}

// sampleEvery is how often the memory of a run with an output file is looked at.
const sampleEvery = 5 * time.Millisecond

// outputMeter finds a run's peak memory without its output file. The final peak less the final file would
// miss a peak that came before the file was written, so it looks while the run goes on. It reads low by what
// was written between a peak and the next look, and never high.
type outputMeter struct {
	path    string
	limits  Limits
	largest unit.Bytes // that the file has been
	ownPeak unit.Bytes
	sampled bool
}

// newOutputMeter returns nil for a run with no output file.
func newOutputMeter(req request) *outputMeter {
	if req.OutputFile == "" {
		return nil
	}
	return &outputMeter{path: filepath.Join(ScratchDir, req.OutputFile), limits: req.Limits}
}

// sample must read the peak before the file's size.
func (m *outputMeter) sample(group cgroup) {
	peak, _, err := group.memory()
	if err != nil { // measure reports it, or goes by the resident size, which the file is no part of.
		return
	}
	var stat unix.Stat_t
	if unix.Lstat(m.path, &stat) == nil {
		const blockSize = 512
		m.largest = max(m.largest, min(unit.Bytes(stat.Blocks*blockSize), m.limits.FileSize))
	}
	m.ownPeak = max(m.ownPeak, peak-m.largest)
	m.sampled = true
}

// settle holds a run that has ended to its own memory limit.
func (m *outputMeter) settle(usage *Usage, group cgroup) {
	m.sample(group)
	if m.sampled {
		usage.Memory = m.ownPeak
	}
	if usage.Memory > m.limits.Memory {
		usage.Memory = m.limits.Memory
		usage.Exceeded = MemoryLimit
	}
}

// carryFile gives the sink as much of a file as the output limit has room for, and reports whether there was
// one. Every process of the container is dead, so nothing can change under it. scratch may be nil.
func (p *pump) carryFile(scratch *os.Root, name string, sink io.Writer) (found bool) {
	if scratch == nil {
		return false
	}
	info, err := scratch.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := scratch.Open(name)
	if errors.Is(err, os.ErrPermission) { // the program's doing, and no failure of ours
		return false
	}
	if err != nil {
		p.fail(err)
		return false
	}
	defer file.Close()
	fits := max(0, p.room)
	p.room -= unit.Bytes(info.Size())
	if sink == nil || p.err != nil {
		return true
	}
	if _, err := io.CopyBuffer(sink, io.LimitReader(file, int64(fits)), p.buf); err != nil {
		p.fail(err)
	}
	return true
}
