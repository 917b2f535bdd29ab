//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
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
	name    string
	buf     []byte
	loaded  any  // as given to Hold
	broken  bool // its state is unknown, so it serves no further run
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

func startContainer(mounts []Mount, cgroups cgroupParent) (*container, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("start a container: %w", err)
	}
	far := os.NewFile(uintptr(ends[1]), "container wire")
	c := &container{
		init: &exec.Cmd{
			Path: "/proc/self/exe", Args: []string{initName}, Dir: "/",
			// Init takes no signals, not even the runtime's own.
			Env:        []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"},
			ExtraFiles: []*os.File{far}, Stderr: os.Stderr, SysProcAttr: namespaces(),
		},
		wire: newWire(ends[0]), cgroups: cgroups, buf: make([]byte, pipeSize),
		name: cgroupName(strconv.FormatInt(containersStarted.Add(1), 10)),
	}
	err = c.init.Start()
	far.Close()
	if err != nil {
		unix.Close(ends[0])
		return nil, fmt.Errorf("create namespaces: %w", errors.Unwrap(err))
	}
	if err := c.setUp(setup{Mounts: mounts, Cgroups: cgroups, Name: c.name, Rootless: rootless()}); err != nil {
		c.stop()
		return nil, fmt.Errorf("set up a container: %w", err)
	}
	return c, nil
}

func (c *container) setUp(config setup) error {
	if err := c.wire.send(config); err != nil {
		return err
	}
	_, stage, err := c.receive()
	c.stage = stage
	return err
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
	return r.Usage, dir, err
}

// alive reports whether an idle container can take a run: a healthy init has nothing to say.
func (c *container) alive() bool {
	ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(c.wire.fd), Events: unix.POLLIN}}, 0)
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

// Load replaces the content of /program. The pages are the host's, and no run is charged for them.
func (c *container) Load(files Files) error {
	c.loaded = nil
	old, err := fs.ReadDir(c.stage.FS(), ".")
	for _, entry := range old {
		err = errors.Join(err, c.stage.RemoveAll(entry.Name()))
	}
	for name, content := range files {
		err = errors.Join(err, c.makeDirs(path.Dir(name)), c.stage.WriteFile(name, content, 0o755), c.stage.Chmod(name, 0o755))
	}
	if err != nil {
		return fmt.Errorf("load the program into its container: %w", err)
	}
	return nil
}

// Hold is Load, unless the last files to be loaded were given here under the same key.
func (c *container) Hold(key any, files Files) error {
	if c.loaded == key {
		return nil
	}
	err := c.Load(files)
	if err == nil {
		c.loaded = key
	}
	return err
}

// makeDirs is MkdirAll, whatever the umask.
func (c *container) makeDirs(dir string) error {
	err := c.stage.MkdirAll(dir, 0o755)
	for ; err == nil && dir != "."; dir = path.Dir(dir) {
		err = c.stage.Chmod(dir, 0o755)
	}
	return err
}
