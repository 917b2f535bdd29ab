//go:build linux

package sandbox

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// openInput returns a descriptor for a run's standard input. It is a real file, so programs can
// map it, and its pages are already in memory, so the run is not charged for them.
//
// A program can open its input again through /dev/stdin. It is given the file itself only if its
// user could then read but not change it, and otherwise a sealed copy.
func openInput(f *os.File, content []byte) (int, error) {
	if f == nil && len(content) > 0 {
		return sealed(func(to int) error { return writeAll(to, content) })
	} else if f == nil {
		return unix.Open(os.DevNull, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	}
	fd := int(f.Fd())
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return 0, err
	}
	flags, err := unix.FcntlInt(f.Fd(), unix.F_GETFL, 0)
	if err != nil {
		return 0, err
	}
	if rootless() || stat.Mode&0o006 != 0o004 || flags&unix.O_ACCMODE != unix.O_RDONLY {
		return sealed(func(to int) error { return sendAll(to, fd, stat.Size) })
	}
	null, err := unix.Open(os.DevNull, unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return 0, err
	}
	defer unix.Close(null)
	if err := sendAll(null, fd, stat.Size); err != nil {
		return 0, err
	}
	if _, err := unix.Seek(fd, 0, io.SeekStart); err != nil {
		return 0, err
	}
	return unix.FcntlInt(f.Fd(), unix.F_DUPFD_CLOEXEC, 0)
}

func sealed(fill func(fd int) error) (int, error) {
	fd, err := unix.MemfdCreate("input", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return 0, err
	}
	copyErr := fill(fd)
	_, sealErr := unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_WRITE|unix.F_SEAL_GROW|unix.F_SEAL_SHRINK|unix.F_SEAL_SEAL)
	_, seekErr := unix.Seek(fd, 0, io.SeekStart)
	if err := errors.Join(copyErr, sealErr, seekErr); err != nil {
		unix.Close(fd)
		return 0, err
	}
	return fd, nil
}

func writeAll(to int, content []byte) error {
	for len(content) > 0 {
		n, err := unix.Write(to, content)
		if err != nil && !errors.Is(err, unix.EINTR) {
			return err
		}
		content = content[max(n, 0):]
	}
	return nil
}

func sendAll(to, from int, size int64) error {
	for offset := int64(0); offset < size; {
		n, err := unix.Sendfile(to, from, &offset, int(size-offset))
		if err == nil && n == 0 {
			return io.ErrUnexpectedEOF
		}
		if err != nil && !errors.Is(err, unix.EINTR) {
			return err
		}
	}
	return nil
}
