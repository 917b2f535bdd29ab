//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// container is the host's handle on one init process.
type container struct {
	init    *exec.Cmd
	wire    *wire
	stage   *os.Root // the writable side of /program
	cgroups cgroupParent
	name    string // of its cgroups
	buf     []byte // for reading its runs' output
	heldKey any    // under which Hold loaded the files that are in /program
	broken  bool   // its state is unknown, so it serves no further run
}

var containersStarted atomic.Int64

// rootless containers have a user namespace, in which the host's user is the only one.
func rootless() bool { return os.Geteuid() != 0 }

func namespaces() *syscall.SysProcAttr {
	attr := &syscall.SysProcAttr{
		Setsid:     true, // a Ctrl-C is for the host to act on
		Cloneflags: unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS,
	}
	if rootless() {
		attr.Cloneflags |= unix.CLONE_NEWUSER
		attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: firstUID, HostID: os.Geteuid(), Size: 1}}
		attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: firstUID, HostID: os.Getegid(), Size: 1}}
		attr.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SYS_CHROOT, unix.CAP_SETPCAP}
	}
	return attr
}

// initCommand starts this executable again as a container's init, which finds its wire at initFD.
func initCommand(wireEnd *os.File) *exec.Cmd {
	return &exec.Cmd{
		Path: "/proc/self/exe",
		Args: []string{initName},
		Dir:  "/",
		// Init takes no signals, not even the runtime's own.
		Env:         []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"},
		ExtraFiles:  []*os.File{wireEnd},
		Stderr:      os.Stderr,
		SysProcAttr: namespaces(),
	}
}

func startContainer(mounts []Mount, cgroups cgroupParent) (*container, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("start a container: %w", err)
	}
	hostEnd := ends[0]
	initEnd := os.NewFile(uintptr(ends[1]), "container wire")
	c := &container{
		init:    initCommand(initEnd),
		wire:    newWire(hostEnd),
		cgroups: cgroups,
		buf:     make([]byte, pipeSize),
		name:    cgroupName(strconv.FormatInt(containersStarted.Add(1), 10)),
	}
	err = c.init.Start()
	initEnd.Close()
	if err != nil {
		unix.Close(hostEnd)
		return nil, fmt.Errorf("create namespaces: %w", errors.Unwrap(err))
	}
	if err := c.setUp(mounts); err != nil {
		c.stop()
		return nil, fmt.Errorf("set up a container: %w", err)
	}
	return c, nil
}

func (c *container) setUp(mounts []Mount) error {
	config := setup{
		Mounts:   mounts,
		Cgroups:  c.cgroups,
		Name:     c.name,
		Rootless: rootless(),
	}
	if err := c.wire.send(config); err != nil {
		return err
	}
	_, stage, err := c.receive()
	if err != nil {
		return err
	}
	c.stage = stage
	return nil
}

// receive reads init's reply, and opens the folder that came with it, if any.
func (c *container) receive() (Usage, *os.Root, error) {
	var r reply
	fds, err := c.wire.receive(&r)
	defer closeAll(fds...)
	switch {
	case err != nil:
		return Usage{}, nil, fmt.Errorf("the container's init has died: %w", err)
	case r.Error != "":
		return Usage{}, nil, errors.New(r.Error)
	case len(fds) == 0:
		return r.Usage, nil, nil
	}
	dir, err := os.OpenRoot("/proc/self/fd/" + strconv.Itoa(fds[0]))
	if err != nil {
		return Usage{}, nil, err
	}
	return r.Usage, dir, nil
}

// alive reports whether an idle container can take a run: a healthy init has nothing to say.
func (c *container) alive() bool {
	ready, _ := unix.Poll([]unix.PollFd{readable(c.wire.fd)}, 0)
	return ready == 0
}

// stop closes the wire, upon which init kills what is running, removes its cgroups and exits. It
// does the same if this process dies.
func (c *container) stop() {
	unix.Close(c.wire.fd)
	if c.stage != nil {
		c.stage.Close()
	}
	kill := time.AfterFunc(5*time.Second, func() { _ = c.init.Process.Kill() })
	_ = c.init.Wait() // a failure was reported over the wire
	kill.Stop()
	c.cgroups.remove(c.name)
}
