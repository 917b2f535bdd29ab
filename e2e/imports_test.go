package e2e

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quarry/internal/testenv"
)

// layers run from the bottom up. A package may import its own layer and those below it.
var layers = [][]string{
	{"unit", "textenc", "blob", "compare", "sandbox", "rating", "lang", "puzzle", "problem", "hunt", "judge", "reference", "mutate", "verify", "archive", "importer", "statement", "sheet", "roster", "contest", "problems"},
	{"store", "migrations", "settings", "logs", "i18n"},
	{"queue", "local", "client", "rehearse"},
	{"app", "backup"},
	{"web", "worker"},
	{"cli"},
	{"cmd"},
	{"testenv", "bench", "e2e"},
}

// onlyIn names the packages that alone may use a library.
var onlyIn = map[string][]string{
	"github.com/jackc/pgx":     {"store"},
	"database/sql":             {"store"},
	"github.com/hibiken/asynq": {"queue"},
	"github.com/redis":         {"queue", "testenv"},
	"github.com/gin-gonic":     {"web"},
	"net/http":                 {"web", "client", "rehearse", "cli", "testenv"},
}

func component(path string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(path, "internal/"), "/")
	return name
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
}

func TestImportsPointOneWay(t *testing.T) {
	testenv.Check(t, filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.Contains(path, "/testdata/") || strings.Contains(path, "/node_modules/") {
			return err
		}
		from := component(strings.TrimPrefix(path, "../"))
		if layerOf(from) < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, spec := range testenv.Must(parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly))(t).Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if ours, ok := strings.CutPrefix(imported, "quarry/"); ok && layerOf(component(ours)) > layerOf(from) {
				t.Errorf("%s imports %s, which is above it", path, imported)
			}
			for library, users := range onlyIn {
				if strings.HasPrefix(imported, library) && !slices.Contains(users, from) {
					t.Errorf("%s imports %s, which is for %v alone", path, imported, users)
				}
			}
		}
		return nil
	}))
}

func TestOtherSystemsGetTheClientWithoutTheServers(t *testing.T) {
	for _, system := range []string{"darwin", "windows"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "../cmd/quarry")
		list.Env = append(os.Environ(), "GOOS="+system)
		packages := strings.Fields(string(testenv.Must(list.Output())(t)))
		for name, want := range map[string]bool{"client": true, "web": false, "local": false, "worker": false, "store": false} {
			if got := slices.Contains(packages, "quarry/internal/"+name); got != want {
				t.Errorf("on %s, quarry has %s: got %t, want %t", system, name, got, want)
			}
		}
	}
}
