//go:build linux

package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sys/unix"
)

// setup is the first message to a container's init.
type setup struct {
	Mounts   []Mount
	Cgroups  cgroupParent
	Name     string // of the container's cgroups
	Rootless bool
}

// request starts a run and carries its descriptors, or with Kill set ends the current one.
type request struct {
	Kill    bool `json:",omitempty"`
	Argv    []string
	Env     []string
	Dir     string
	Seed    string `json:",omitempty"`
	Limits  Limits
	Core    int   // that the box holds
	Cores   []int // to run on
	Collect bool  // asks for OutDir to be made
	// Copies has names in /tmp for copies of some of the run's descriptors, by their numbers.
	Copies     map[int]string `json:",omitempty"`
	OutputFile string         `json:",omitempty"`
}

// readsScratch reports whether the host wants a descriptor of /tmp with the reply.
func (r request) readsScratch() bool { return r.Collect || r.OutputFile != "" }

// reply answers a setup, and carries the writable side of /program, or answers a request.
type reply struct {
	Usage Usage
	Error string `json:",omitempty"`
}

const (
	maxMessage = 64 << 10
	// maxStreams is the three standard ones, and those of Spec.Files.
	maxStreams = 6
)

// wire is one end of the packet socket between the host and a container's init.
type wire struct {
	fd  int
	buf []byte
	oob []byte // for the descriptors that come with a message
}

func newWire(fd int) *wire {
	return &wire{fd: fd, buf: make([]byte, maxMessage), oob: make([]byte, unix.CmsgSpace(maxStreams*4))}
}

func (w *wire) send(message any, fds ...int) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	if len(data) > maxMessage {
		return fmt.Errorf("command line and environment take %d bytes; the limit is %d", len(data), maxMessage)
	}
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	return uninterrupted(func() error { return unix.Sendmsg(w.fd, data, rights, nil, unix.MSG_NOSIGNAL) })
}

// receive returns io.EOF once the other side has gone. The caller owns the descriptors.
func (w *wire) receive(message any) (fds []int, err error) {
	var n, oobn int
	err = uninterrupted(func() (err error) {
		n, oobn, _, _, err = unix.Recvmsg(w.fd, w.buf, w.oob, unix.MSG_CMSG_CLOEXEC)
		return err
	})
	if err != nil {
		return nil, err
	}
	if n == 0 {
		return nil, io.EOF
	}
	if oobn > 0 {
		control, err := unix.ParseSocketControlMessage(w.oob[:oobn])
		if err != nil {
			return nil, err
		}
		if fds, err = unix.ParseUnixRights(&control[0]); err != nil {
			return nil, err
		}
	}
	if err := json.Unmarshal(w.buf[:n], message); err != nil {
		closeAll(fds...)
		return nil, err
	}
	return fds, nil
}

func uninterrupted(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

func closeAll(fds ...int) {
	for _, fd := range fds {
		unix.Close(fd)
	}
}

// readable asks poll to wait until fd can be read.
func readable(fd int) unix.PollFd { return unix.PollFd{Fd: int32(fd), Events: unix.POLLIN} }
