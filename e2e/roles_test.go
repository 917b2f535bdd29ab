package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
)

// plainSite builds the site as `go build` does where the browser bundle has never been made, and runs it beside another.
func plainSite(t *testing.T, data string) string {
	absent := map[string]string{}
	bundle := testenv.Must(filepath.Abs("../internal/web/pages/static/bundle"))(t)
	testenv.Check(t, filepath.WalkDir(bundle, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			absent[path] = ""
		}
		return err
	}))
	overlay := testenv.File(t, "overlay.json", string(testenv.Must(json.Marshal(map[string]any{"Replace": absent}))(t)))
	program := filepath.Join(t.TempDir(), "plain-web")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-overlay", overlay, "-o", program, "../cmd/web")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	web := testenv.Must(testenv.Start(append(strings.Fields(read(t, data+"/web.env")), "QUARRY_ADDR=127.0.0.1:0"), program))(t)
	t.Cleanup(func() { web.Stop(syscall.SIGTERM) })
	return testenv.Must(web.Await(`Quarry is at (\S+)`))(t)
}

func TestEachRolesJourneyInTheBrowser(t *testing.T) {
	data := t.TempDir()
	server, stranger := up(t, data, "--workers", "2")
	password := testenv.Must(server.Await(`with the password (\S+)`))(t)
	for _, s := range []setup{
		{name: "en", site: stranger.Site, locale: i18n.English},
		{name: "zh", site: stranger.Site, locale: i18n.Chinese, phone: true},
		{name: "plain", locale: i18n.English, plain: true},
	} {
		t.Run(s.name, func(t *testing.T) {
			if t.Parallel(); s.plain {
				s.site = plainSite(t, data)
			}
			player := newBrowser(t, s)
			playPuzzles(player)
			solveAClassicProblem(player)
			lookAround(player)

			admin := newBrowser(t, s)
			admin.signIn("admin", password)
			setAProblem(admin, player)
			runAContest(admin, player)
		})
	}
}
