package chaos

import (
	"fmt"
	"net"
	"strings"
	"syscall"
	"testing"

	"quarry/internal/testenv"
)

type answer struct {
	id  int64
	err error
}

// stall posts a submission, and holds the site in the middle of storing it until it is released.
func (r *run) stall(t *testing.T, site *node, e entry) (_ <-chan answer, release func()) {
	answered := make(chan answer, 1)
	userID := ask[int64](t, r.cluster, `SELECT id FROM users WHERE username = $1`, e.user.name)
	// The new row's foreign key needs a share of this lock.
	return answered, r.trap(t, fmt.Sprintf(`SELECT FROM users WHERE id = %d FOR UPDATE`, userID), func() {
		go func() {
			id, err := e.post(site.url)
			answered <- answer{id, err}
		}()
	})
}

func (r *run) killSite(t *testing.T) {
	site, e := r.sites[0], r.probe("site", quick)
	answered, release := r.stall(t, site, e)
	site.Stop(syscall.SIGKILL)
	release()
	if got := <-answered; got.err == nil {
		t.Errorf("a site acknowledged submission %d before it was stored", got.id)
	}
	r.count("sites killed")
	r.submit(t, e)
	r.start(t, site)
}

func (r *run) drainSite(t *testing.T) {
	site, e := r.sites[0], r.probe("site", quick)
	answered, release := r.stall(t, site, e)
	site.signal(t, syscall.SIGTERM)
	testenv.Eventually(t, "the site to stop listening", func() bool {
		conn, err := net.Dial("tcp", strings.TrimPrefix(site.url, "http://"))
		if err == nil {
			conn.Close()
		}
		return err != nil
	})
	release()
	got := <-answered
	if status := site.Wait(); got.err != nil || status != 0 {
		t.Fatalf("after SIGTERM the request in progress got the error %v, and the site's status is %d", got.err, status)
	}
	r.record(e, got.id)
	r.count("sites drained")
	r.start(t, site)
}
