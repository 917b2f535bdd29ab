//go:build linux

package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// systemPaths are shown where the host has them. /usr/local and /usr/src are left out, since
// people keep checkouts and data there.
var systemPaths = []string{
	"/bin", "/lib", "/lib64",
	"/usr/bin", "/usr/include", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share",
	"/etc/alternatives", "/etc/ld.so.cache",
}

// Shows reports whether containers see a host path at the same place with no Mount.
func Shows(path string) bool {
	for _, dir := range systemPaths {
		if within(dir, path) {
			return true
		}
	}
	return false
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}

var devices = []string{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}

// The root is built on a file system that covers /tmp, in the container's mount namespace alone.
const (
	buildDir = "/tmp"
	rootDir  = buildDir + "/root"
	stageDir = buildDir + "/stage"
)

const noSUIDOrDevices = unix.MS_NOSUID | unix.MS_NODEV

// rootBuilder holds what passes from one step of enterRoot to another.
type rootBuilder struct {
	mounts []Mount
	trees  []tree
	links  map[string]string // by path, the target of each symbolic link
	stage  int
}

// enterRoot builds the container's file system and leaves the host's behind. It returns a
// descriptor through which the host writes what programs see, read-only, in /program.
//
// The root is a chroot inside the pivoted mount namespace. The kernel refuses user namespaces to a
// chrooted process, which closes the one door that seccomp cannot: clone3 passes its flags in
// memory, and must stay allowed for forking into a v2 cgroup.
func enterRoot(mounts []Mount) (stage int, err error) {
	b := &rootBuilder{
		mounts: mounts,
		links: map[string]string{
			"/dev/fd":     "/proc/self/fd",
			"/dev/stdin":  "fd/0",
			"/dev/stdout": "fd/1",
			"/dev/stderr": "fd/2",
			"/dev/shm":    ScratchDir,
		},
	}
	steps := []struct {
		name string
		do   func() error
	}{
		{"make mounts private", makeMountsPrivate},
		{"copy the host's mounts", b.cloneHostTrees},
		{"mount the root", mountBuildDir},
		{"make folders", makeMountPoints},
		{"mount " + ProgramDir, b.mountStage},
		{"fill the root", b.fill},
		{"mount /proc", mountProc},
		{"leave the host's root", leaveHostRoot},
		{"make the root read-only", makeRootReadOnly},
		{"enter the root", chroot},
	}
	for _, step := range steps {
		if err := step.do(); err != nil {
			return 0, fmt.Errorf("%s: %w", step.name, err)
		}
	}
	return b.stage, nil
}

func makeMountsPrivate() error { return unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, "") }

// cloneHostTrees gathers everything that the container takes from the host, before the new root
// covers any of it.
func (b *rootBuilder) cloneHostTrees() error {
	for _, path := range systemPaths {
		if err := b.addSystemPath(path); err != nil {
			return err
		}
	}
	for _, m := range b.mounts {
		if err := b.addTree(m.Source, m.Target, unix.MOUNT_ATTR_NODEV); err != nil {
			return err
		}
	}
	for _, device := range devices {
		if err := b.addTree(device, device, unix.MOUNT_ATTR_NOEXEC); err != nil {
			return err
		}
	}
	return nil
}

// addSystemPath copies a link as a link, and passes over a path that the host lacks.
func (b *rootBuilder) addSystemPath(path string) error {
	if target, err := os.Readlink(path); err == nil {
		b.links[path] = target
		return nil
	}
	if _, err := os.Stat(path); err == nil {
		return b.addTree(path, path, unix.MOUNT_ATTR_NODEV)
	}
	return nil
}

func (b *rootBuilder) addTree(source, target string, attr uint64) error {
	t, err := cloneTree(source, target, attr)
	if err != nil {
		return fmt.Errorf("mount %s: %w", source, err)
	}
	b.trees = append(b.trees, t)
	return nil
}

func mountBuildDir() error {
	return unix.Mount("quarry", buildDir, "tmpfs", noSUIDOrDevices, "mode=755")
}

func makeMountPoints() error {
	if err := os.MkdirAll(rootDir+"/proc", 0o755); err != nil {
		return err
	}
	if err := os.Mkdir(rootDir+ScratchDir, 0o755); err != nil {
		return err
	}
	return os.Mkdir(stageDir, 0o755)
}

// mountStage makes the file system that the host writes, outside the root, and its read-only copy for /program.
func (b *rootBuilder) mountStage() error {
	if err := unix.Mount("quarry", stageDir, "tmpfs", noSUIDOrDevices, "mode=755"); err != nil {
		return err
	}
	stage, err := unix.Open(stageDir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	b.stage = stage
	return b.addTree(stageDir, ProgramDir, 0)
}

func (b *rootBuilder) fill() error {
	for _, t := range b.trees {
		if err := t.attach(rootDir); err != nil {
			return fmt.Errorf("mount at %s: %w", t.target, err)
		}
	}
	for path, target := range b.links {
		if err := os.MkdirAll(filepath.Dir(rootDir+path), 0o755); err != nil {
			return err
		}
		if err := os.Symlink(target, rootDir+path); err != nil {
			return err
		}
	}
	return nil
}

func mountProc() error {
	const flags = noSUIDOrDevices | unix.MS_NOEXEC | unix.MS_RDONLY
	return unix.Mount("proc", rootDir+"/proc", "proc", flags, "hidepid=ptraceable,subset=pid")
}

// leaveHostRoot makes buildDir the namespace's root. Pivoting stacks the host's root on top of it, from
// where it is then unmounted.
func leaveHostRoot() error {
	if err := unix.Chdir(buildDir); err != nil {
		return err
	}
	if err := unix.PivotRoot(".", "."); err != nil {
		return err
	}
	return unix.Unmount(".", unix.MNT_DETACH)
}

func makeRootReadOnly() error {
	return unix.MountSetattr(unix.AT_FDCWD, "/", 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
}

func chroot() error {
	if err := unix.Chroot(strings.TrimPrefix(rootDir, buildDir)); err != nil {
		return err
	}
	return unix.Chdir("/")
}
