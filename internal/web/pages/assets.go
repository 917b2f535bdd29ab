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

	"quarry/internal/site/refusal"
)

type asset struct {
	content []byte
	gzipped func() []byte // which compresses it the first time
}

// assets are the static files by name. The style sheets are served as one.
type assets struct {
	byName map[string]asset
	// digest changes with any of them, so an address that has it can be cached for good.
	digest string
}

var loadAssets = sync.OnceValue(func() assets {
	contents := map[string][]byte{}
	hash := sha256.New()
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(files, "static", func(file string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() {
			return nil
		}
		content, _ := files.ReadFile(file)
		hash.Write(content)
		name := servedName(file)
		contents[name] = append(contents[name], content...)
		return nil
	})
	all := assets{byName: map[string]asset{}, digest: fmt.Sprintf("%x", hash.Sum(nil)[:6])}
	for name, content := range contents {
		all.byName[name] = asset{content: content, gzipped: sync.OnceValue(func() []byte { return compress(content) })}
	}
	return all
})

func servedName(file string) string {
	if strings.HasPrefix(file, "static/styles/") {
		return "style.css"
	}
	return strings.TrimPrefix(file, "static/")
}

// compress cannot fail, since the level is valid and a buffer takes all that it is given.
func compress(content []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = w.Write(content)
	w.Close()
	return out.Bytes()
}

// Asset is a static file's address.
func (view) Asset(name string) string { return "/static/" + loadAssets().digest + "/" + name }

// Bundled reports whether this binary has the scripts.
func (view) Bundled() bool { return loadAssets().byName["bundle/main.js"].content != nil }

func (s *Server) asset(c *gin.Context) {
	name := strings.TrimPrefix(c.Param("name"), "/")
	found, ok := loadAssets().byName[name]
	if !ok {
		s.Fail(c, refusal.NotFound("no_page"))
		return
	}
	// While sites are upgraded one by one, a page may ask one for the files of another.
	if c.Param("digest") == loadAssets().digest {
		c.Header("Cache-Control", "public, max-age=31536000, immutable")
	}
	contentType := mime.TypeByExtension(path.Ext(name))
	c.Header("Content-Type", contentType)
	c.Header("Vary", "Accept-Encoding")
	content := found.content
	if strings.HasPrefix(contentType, "text/") && strings.Contains(c.GetHeader("Accept-Encoding"), "gzip") {
		c.Header("Content-Encoding", "gzip")
		content = found.gzipped()
	}
	http.ServeContent(c.Writer, c.Request, "", time.Time{}, bytes.NewReader(content))
}
