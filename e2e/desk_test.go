package e2e

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"quarry/internal/testenv"
)

// desk is one user's machine: a working folder, a file of logins, and an environment with nothing else in it.
type desk struct {
	t           *testing.T
	dir, config string
	env         []string
	stdin       string
}

func newDesk(t *testing.T) *desk {
	config := filepath.Join(t.TempDir(), "quarry", "config.json")
	return &desk{t: t, dir: t.TempDir(), config: config, env: []string{"QUARRY_CONFIG=" + config, "TERM=xterm"}}
}

func (d desk) with(env ...string) *desk {
	d.env = slices.Concat(d.env, env)
	return &d
}

func (d desk) login(site, name string) {
	d.stdin = testenv.Password + "\n"
	d.run(0, "login", site, "--username", name, "--password-stdin").says("as " + name)
}

func (d desk) write(name, text string) {
	path := filepath.Join(d.dir, name)
	testenv.Check(d.t, os.MkdirAll(filepath.Dir(path), 0o755))
	testenv.Check(d.t, os.WriteFile(path, []byte(text), 0o644))
}

func (d desk) read(name string) string { return read(d.t, filepath.Join(d.dir, name)) }

func (d desk) files() (names []string) {
	testenv.Check(d.t, fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// command ends one that hangs, so that its output is seen.
func (d desk) command(args []string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(d.t.Context(), 4*time.Minute)
	d.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, binary(d.t, "quarry"), args...)
	cmd.Dir, cmd.Env = d.dir, d.env
	return cmd
}

// printed is what a command did.
type printed struct {
	t              *testing.T
	stdout, stderr string
}

func (d desk) run(status int, args ...string) printed {
	d.t.Helper()
	var out, errs strings.Builder
	cmd := d.command(args)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(d.stdin), &out, &errs
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		d.t.Fatalf("quarry %q: got %v, want status %d:\n%s%s", args, err, status, &out, &errs)
	}
	return printed{d.t, out.String(), errs.String()}
}

// terminal runs a command on a pseudo-terminal, and returns all that it showed. The dialogue is
// pairs of a prompt and what to type at it. The command must leave the echo on.
func (d desk) terminal(status int, args []string, dialogue ...string) (screen string) {
	d.t.Helper()
	cmd := d.command(args)
	terminal := testenv.Must(pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80}))(d.t)
	defer terminal.Close()
	echoes := func() bool {
		return testenv.Must(unix.IoctlGetTermios(int(terminal.Fd()), unix.TCGETS))(d.t).Lflag&unix.ECHO != 0
	}
	buffer := make([]byte, 4096)
	for {
		n, err := terminal.Read(buffer)
		if screen += string(buffer[:n]); err != nil { // which is how a terminal tells that its program has gone
			break
		} else if len(dialogue) > 0 && strings.HasSuffix(screen, dialogue[0]) {
			if dialogue[0] == "Password: " {
				testenv.Eventually(d.t, "the echo to stop", func() bool { return !echoes() })
			}
			testenv.Must(terminal.WriteString(dialogue[1]))(d.t)
			dialogue = dialogue[2:]
		}
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != status || !echoes() {
		d.t.Fatalf("quarry %q: got %v and echo %t, want status %d and echo:\n%s", args, err, echoes(), status, screen)
	}
	return screen
}

func (p printed) says(texts ...string) printed {
	p.t.Helper()
	for _, text := range texts {
		p.matches(regexp.QuoteMeta(text))
	}
	return p
}

func (p printed) matches(patterns ...string) {
	p.t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(p.stdout) {
			p.t.Errorf("want %q in standard output:\n%s", pattern, p.stdout)
		}
	}
}

func (p printed) warns(texts ...string) printed {
	p.t.Helper()
	for _, text := range texts {
		if !strings.Contains(p.stderr, text) {
			p.t.Errorf("want %q in standard error:\n%s", text, p.stderr)
		}
	}
	return p
}

// decode fails unless standard output is one JSON value and nothing else.
func (p printed) decode(into any) {
	p.t.Helper()
	if err := json.Unmarshal([]byte(p.stdout), into); err != nil {
		p.t.Fatalf("%v in standard output:\n%s", err, p.stdout)
	}
}
