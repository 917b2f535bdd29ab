package pages

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/klauspost/compress/gzip"

	"quarry/internal/app"
)

type asset struct {
	content []byte
	gzipped func() []byte
}

// assets are the static files by name. The style sheets are served as one.
type assets struct {
	byName map[string]asset
	// digest changes with any of them, so an address that has it can be cached for good.
	digest string
}

var loadAssets = sync.OnceValue(func() assets {
	contents, hash := map[string][]byte{}, sha256.New()
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(files, "static", func(name string, entry fs.DirEntry, _ error) error {
		if content, _ := files.ReadFile(name); !entry.IsDir() {
			if hash.Write(content); strings.HasPrefix(name, "static/styles/") {
				name = "static/style.css"
			}
			contents[name] = append(contents[name], content...)
		}
		return nil
	})
	all := assets{map[string]asset{}, fmt.Sprintf("%x", hash.Sum(nil)[:6])}
	for name, content := range contents {
		all.byName[strings.TrimPrefix(name, "static/")] = asset{content, sync.OnceValue(func() []byte {
			var out bytes.Buffer
			w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
			_, _ = w.Write(content) // a buffer takes all
			w.Close()
			return out.Bytes()
		})}
	}
	return all
})

// Asset is a static file's address.
func (view) Asset(name string) string { return "/static/" + loadAssets().digest + "/" + name }

// Bundled reports whether this binary has the scripts.
func (view) Bundled() bool { return loadAssets().byName["bundle/main.js"].content != nil }

func (s *Site) asset(c *gin.Context) {
	a, ok := loadAssets().byName[c.Param("name")[1:]]
	if !ok {
		s.Fail(c, app.Refuse(app.NotFound, "no_page"))
		return
	}
	// While sites are upgraded one by one, a page may ask one for the files of another.
	if c.Param("digest") == loadAssets().digest {
		c.Header("Cache-Control", "public, max-age=31536000, immutable")
	}
	c.Header("Vary", "Accept-Encoding")
	kind := mime.TypeByExtension(path.Ext(c.Param("name")))
	if c.Header("Content-Type", kind); strings.HasPrefix(kind, "text/") && strings.Contains(c.GetHeader("Accept-Encoding"), "gzip") {
		c.Header("Content-Encoding", "gzip")
		a.content = a.gzipped()
	}
	http.ServeContent(c.Writer, c.Request, "", time.Time{}, bytes.NewReader(a.content))
}
