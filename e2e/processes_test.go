package e2e

import (
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"

	"quarry/internal/result"
	"quarry/internal/testenv"
)

func TestTheSiteAndWorkersRunApart(t *testing.T) {
	data := t.TempDir()
	probe := testenv.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	probe.Close()
	server, first := up(t, data, "--workers", "0", "--share", probe.Addr().String())
	if mode := testenv.Must(os.Stat(data + "/env"))(t).Mode(); mode != 0o600 {
		t.Errorf("the env file has mode %v", mode)
	}
	for _, pid := range children(server.PID()) {
		if name := read(t, "/proc/"+pid+"/cmdline"); strings.Contains(read(t, "/proc/"+pid+"/status"), "Uid:\t0\t") && !strings.Contains(name, "container-init") {
			t.Errorf("%q runs as root", name)
		}
	}

	for _, c := range []struct {
		env, args []string
		want      string
	}{
		{nil, []string{"--data", data, "--addr", "127.0.0.1:0"}, fmt.Sprint("already running on ", data, ", as process ", server.PID())},
		{nil, []string{"--data", t.TempDir(), "--addr", strings.TrimPrefix(first.Site, "http://")}, "is already in use"},
		{[]string{"QUARRY_CGROUP=/quarry-has-no-such-cgroup"}, []string{"--data", t.TempDir()}, "this host cannot sandbox"},
	} {
		status, stdout, stderr := quarry(t, c.env, append([]string{"up"}, c.args...)...)
		if status != 2 || stdout != "" || strings.Count(stderr, "\n") != 2 || !strings.Contains(stderr, c.want) || !strings.Contains(stderr, "\nFix: ") {
			t.Errorf("%v: got status %d and %q, want %q and a fix", c.args, status, stdout+stderr, c.want)
		}
	}

	web := start(t, append(strings.Fields(read(t, data+"/web.env")), "QUARRY_ADDR=127.0.0.1:0"), "quarry-web")
	ann := testenv.Must(testenv.Client{Site: testenv.Must(web.Await(`Quarry is at (\S+)`))(t)}.As("ann"))(t)
	id := testenv.Must(ann.Submit("robbery", "cpp", read(t, solution("robbery", "accepted/sweep.cpp"))))(t)

	// The first worker reaches both services over TCP, and is killed in the middle of the job.
	env := append(strings.Fields(read(t, data+"/env")), "QUARRY_LANGUAGES="+testenv.OnlyLanguages(t, "cpp"))
	doomed := start(t, env, "quarry-worker")
	testenv.Must(ann.Await(id, "judging"))(t)
	doomed.Stop(syscall.SIGKILL)
	heir := start(t, env, "quarry-worker")
	if s := testenv.Must(ann.Await(id, "done"))(t); s.Verdict != result.Accepted {
		t.Errorf("got %+v", s)
	}
	if worker, site := heir.Stop(syscall.SIGTERM), web.Stop(syscall.SIGTERM); worker != 0 || site != 0 {
		t.Errorf("after SIGTERM the worker's status is %d and the site's %d", worker, site)
	}
}
