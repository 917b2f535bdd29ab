//go:build linux

package sandbox

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// openInput returns a descriptor for a run's standard input: f, or with no f the content. It is a real
// file, so programs can map it, and its pages are already in memory, so the run is not charged for them.
func openInput(f *os.File, content []byte) (int, error) {
	switch {
	case f != nil:
		return openInputFile(f)
	case len(content) > 0:
		return sealedFile(func(to int) error { return writeAll(to, content) })
	}
	return unix.Open(os.DevNull, unix.O_RDONLY|unix.O_CLOEXEC, 0)
}

// openInputFile allows for a program's opening its input again through /dev/stdin. It gives the file
// itself only if the program's user could then read but not change it, and otherwise a sealed copy.
func openInputFile(f *os.File) (int, error) {
	fd := int(f.Fd())
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return 0, err
	}
	flags, err := unix.FcntlInt(f.Fd(), unix.F_GETFL, 0)
	if err != nil {
		return 0, err
	}
	othersOnlyRead := stat.Mode&(unix.S_IROTH|unix.S_IWOTH) == unix.S_IROTH
	openedToRead := flags&unix.O_ACCMODE == unix.O_RDONLY
	if rootless() || !othersOnlyRead || !openedToRead {
		return sealedFile(func(to int) error { return sendAll(to, fd, stat.Size) })
	}
	// Sending the file to /dev/null brings it into memory at the host's expense.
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

// sealedFile returns a file in memory that nobody can change once fill has written it.
func sealedFile(fill func(fd int) error) (int, error) {
	fd, err := unix.MemfdCreate("input", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return 0, err
	}
	if err := fillAndSeal(fd, fill); err != nil {
		unix.Close(fd)
		return 0, err
	}
	return fd, nil
}

func fillAndSeal(fd int, fill func(fd int) error) error {
	if err := fill(fd); err != nil {
		return err
	}
	const seals = unix.F_SEAL_WRITE | unix.F_SEAL_GROW | unix.F_SEAL_SHRINK | unix.F_SEAL_SEAL
	if _, err := unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, seals); err != nil {
		return err
	}
	_, err := unix.Seek(fd, 0, io.SeekStart)
	return err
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
