package chaos

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"quarry/internal/testenv"
)

// TestMain starts this binary again in network and mount namespaces of its own. So the ports, the
// link and the file systems that it makes and breaks are not the host's, and end with it.
func TestMain(m *testing.M) {
	// The process ID outlasts exec, and no inherited variable has it.
	const mark = "CHAOS_UNSHARED"
	pid := strconv.Itoa(os.Getpid())
	if os.Getenv(mark) == pid {
		m.Run()
		return
	}
	unshare, err := exec.LookPath("unshare")
	if err == nil {
		err = os.Setenv(mark, pid)
	}
	if err == nil {
		err = syscall.Exec(unshare, append([]string{unshare, "--net", "--mount", "--propagation", "private"}, os.Args...), os.Environ())
	}
	fmt.Fprintln(os.Stderr, "make namespaces:", err)
	os.Exit(1)
}

// The two ends of the link. Postgres and Redis listen on the near one.
const (
	nearAddress = "192.0.2.1"
	farAddress  = "192.0.2.2"
)

func command(t *testing.T, args ...string) {
	t.Helper()
	if out, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", args, err, out)
	}
}

// makeFarHost makes a second network namespace, joined to ours by the link "near". It returns the
// words that run a command there.
func (c *cluster) makeFarHost(t *testing.T) []string {
	namespace := c.dir + "/far"
	testenv.Check(t, os.WriteFile(namespace, nil, 0o600))
	command(t, "unshare", "--net="+namespace, "true")
	c.mounted(t, namespace)
	command(t, "ip", "link", "set", "lo", "up")
	command(t, "ip", "link", "add", "near", "type", "veth", "peer", "name", "far", "netns", namespace)
	command(t, "ip", "address", "add", nearAddress+"/24", "dev", "near")
	command(t, "ip", "link", "set", "near", "up")
	command(t, "nsenter", "--net="+namespace, "ip", "address", "add", farAddress+"/24", "dev", "far")
	command(t, "nsenter", "--net="+namespace, "ip", "link", "set", "far", "up")
	return []string{"nsenter", "--net=" + namespace}
}

const diskSize = 16 << 20

// makeDisk returns a folder on a small file system of its own.
func (c *cluster) makeDisk(t *testing.T, name string) string {
	dir := c.dir + "/" + name
	testenv.Check(t, os.Mkdir(dir, 0o700))
	testenv.Check(t, unix.Mount("chaos", dir, "tmpfs", 0, fmt.Sprint("mode=700,size=", diskSize)))
	c.mounted(t, dir)
	return dir
}

func (c *cluster) mounted(t *testing.T, path string) {
	c.mounts = append(c.mounts, path)
	t.Cleanup(func() { testenv.Check(t, unix.Unmount(path, unix.MNT_DETACH)) })
}
