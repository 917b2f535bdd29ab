package chaos

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"quarry/internal/base/settings"
	"quarry/internal/ops/local"
	"quarry/internal/testenv"
)

// cluster is Postgres, Redis, three sites and four workers of one slot.
type cluster struct {
	dir      string
	services *local.Services
	db       *pgxpool.Pool
	redis    *node
	redisURL string
	sites    []*node
	workers  []*node // the last is on the far host
	mounts   []string

	startedMu sync.Mutex
	started   []*testenv.Process
}

// node is a place in the cluster, which one process after another fills.
type node struct {
	*testenv.Process
	env, args []string
	ready     string // what the process prints when it is
	url       string // of a site
	cache     string // of a worker
}

func binary(t *testing.T, name string) string {
	path := testenv.Must(filepath.Abs(filepath.Join(cmp.Or(os.Getenv("QUARRY_TEST_BIN"), "../bin"), name)))(t)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; run `make build`", err)
	}
	return path
}

func startCluster(t *testing.T) *cluster {
	watchForLeftovers(t)
	c := &cluster{dir: t.TempDir()}
	farHost := c.makeFarHost(t)
	folder := testenv.Must(local.Claim(c.dir + "/data"))(t)
	t.Cleanup(folder.Release)
	c.services = testenv.Must(folder.Start(t.Context(), &local.Share{Host: nearAddress, Port: 5432}))(t)
	t.Cleanup(c.services.Stop)
	c.db = testenv.Must(pgxpool.New(t.Context(), c.services.Site.DatabaseURL+"&pool_max_conns=16"))(t)
	t.Cleanup(c.db.Close)
	t.Cleanup(func() { c.killAll(t) })

	// The folder's own Redis is started again as soon as it stops, and this one must stay down.
	c.services.Redis.Stop()
	password := rand.Text()
	config := fmt.Sprintf("save \"\"\ndir %s\nbind %s\nrequirepass %s\n", c.dir, nearAddress, password)
	c.redis = &node{args: []string{testenv.Must(local.FindRedis())(t), testenv.File(t, "redis.conf", config)}, ready: "Ready to accept"}
	c.redisURL = fmt.Sprintf("redis://:%s@%s:6379", password, nearAddress)
	c.start(t, c.redis)

	for i := range 3 {
		addr := "127.0.0.1:" + strconv.Itoa(8081+i)
		env := append(c.env(c.services.Site), "QUARRY_ADDR="+addr, "QUARRY_ADMIN_PASSWORD="+testenv.Password, "TMPDIR="+c.dir)
		c.sites = append(c.sites, &node{env: env, args: []string{binary(t, "quarry-web")}, ready: "Quarry is at", url: "http://" + addr})
	}
	languages := "QUARRY_LANGUAGES=" + testenv.OnlyLanguages(t, "c", "python")
	for i := range 4 {
		w := &node{args: []string{binary(t, "quarry-worker"), "--workers", "1"}, ready: "worker started", cache: c.makeDisk(t, fmt.Sprint("cache-", i))}
		w.env = append(c.env(c.services.Worker), languages, "QUARRY_CACHE="+w.cache)
		c.workers = append(c.workers, w)
	}
	far := c.farWorker()
	overTCP := strings.Fields(string(testenv.Must(os.ReadFile(folder.Dir + "/env"))(t)))
	far.args, far.env = slices.Concat(farHost, far.args), append(far.env, overTCP[0])

	// All meet an empty database together: the sites race to migrate it, and the workers wait for them.
	c.start(t, slices.Concat(c.sites, c.workers)...)
	if got := ask[string](t, c, `SELECT concat((SELECT count(*) FROM users), ' ', max(number)) FROM problem_versions`); got != "1 1" {
		t.Fatalf("after the sites started at once, the number of admins and the highest version of a problem are %s, want 1 1", got)
	}
	c.keepHistory(t)
	return c
}

func (c *cluster) env(services settings.Services) []string {
	services.RedisURL = c.redisURL
	return append(services.Env(), "QUARRY_LOG=text", "QUARRY_RATE_LIMITS=on")
}

func (c *cluster) farWorker() *node { return c.workers[len(c.workers)-1] }

// launch does not wait for the process to be ready.
func (c *cluster) launch(t *testing.T, n *node) *testenv.Process {
	p := testenv.Must(testenv.Start(n.env, n.args[0], n.args[1:]...))(t)
	c.startedMu.Lock()
	defer c.startedMu.Unlock()
	c.started = append(c.started, p)
	return p
}

// start gives each node a new process, all at once, and waits until they serve.
func (c *cluster) start(t *testing.T, nodes ...*node) {
	for _, n := range nodes {
		n.Process = c.launch(t, n)
	}
	for _, n := range nodes {
		testenv.Must(n.Await(n.ready))(t)
		if n.url != "" {
			testenv.Check(t, fetchPage(n.url+"/healthz"))
		}
	}
}

func fetchPage(url string) error {
	response, err := http.Get(url)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("GET %s: got status %d", url, response.StatusCode)
	}
	return nil
}

// killAll is for a run that ends early. It shows the last of each process's warnings.
func (c *cluster) killAll(t *testing.T) {
	for _, p := range c.started {
		p.Stop(syscall.SIGKILL)
		warnings := slices.DeleteFunc(strings.Split(strings.TrimSpace(p.Output()), "\n"), func(line string) bool {
			return !strings.Contains(line, "level=WARN") && !strings.Contains(line, "level=ERROR")
		})
		if t.Failed() && len(warnings) > 0 {
			t.Logf("process %d:\n%s", p.PID(), strings.Join(warnings[max(0, len(warnings)-8):], "\n"))
		}
	}
}

func (n *node) signal(t *testing.T, signal syscall.Signal) {
	t.Helper()
	testenv.Check(t, syscall.Kill(n.PID(), signal))
}

// prints returns a condition that holds once the process has printed some text one more time.
func (n *node) prints(text string) func() bool {
	before := strings.Count(n.Output(), text)
	return func() bool { return strings.Count(n.Output(), text) > before }
}

// name is a worker's in the database.
func (n *node) name() string {
	host, _ := os.Hostname() // as the worker does
	return fmt.Sprintf("%s:%d", host, n.PID())
}
