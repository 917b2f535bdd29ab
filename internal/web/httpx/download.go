package httpx

import (
	"cmp"
	"log/slog"
	"maps"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/site/download"
)

// Disposition says whether a browser may show a file.
type Disposition int

// The dispositions.
const (
	Save Disposition = iota
	// ShowIfSafe shows an image or a PDF, and saves anything else.
	ShowIfSafe
	// ShowAfresh is the same for a file whose address may come to have another.
	ShowAfresh
)

var shownTypes = map[string]string{
	".png":  "image/png",
	".jpg":  "image/jpeg",
	".jpeg": "image/jpeg",
	".gif":  "image/gif",
	".webp": "image/webp",
	".svg":  "image/svg+xml",
	".pdf":  "application/pdf",
}

var savedTypes = map[string]string{
	".csv":  "text/csv; charset=utf-8",
	".zip":  "application/zip",
	".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

// Send answers with a file. An error means that nothing was sent, and is the caller's to answer with. If it
// fails midway the connection is cut instead, so that half a file never passes for a whole one.
func Send(c *gin.Context, file download.File, disposition Disposition) error {
	headersBefore := c.Writer.Header().Clone()
	setFileHeaders(c, file.Name, disposition)
	extendDeadline(c, transferTime)
	c.Status(http.StatusOK)

	sentWhole := false
	// This is deferred for the sake of a panic, whose error page would otherwise end the file.
	defer func() {
		if !sentWhole {
			abandon(c, headersBefore)
		}
	}()
	err := file.Write(c.Writer)
	sentWhole = err == nil
	if err != nil && c.Writer.Written() {
		slog.WarnContext(c.Request.Context(), "a download was cut short", "path", c.Request.URL.Path, "error", err)
		return nil
	}
	return err
}

func setFileHeaders(c *gin.Context, name string, disposition Disposition) {
	extension := strings.ToLower(path.Ext(name))
	filename := map[string]string{"filename": path.Base(name)}
	if disposition != Save && shownTypes[extension] != "" {
		c.Header("Content-Type", shownTypes[extension])
		c.Header("Content-Disposition", mime.FormatMediaType("inline", filename))
		if disposition == ShowIfSafe {
			c.Header("Cache-Control", "private, max-age=3600")
		}
	} else {
		c.Header("Content-Type", cmp.Or(savedTypes[extension], "application/octet-stream"))
		c.Header("Content-Disposition", mime.FormatMediaType("attachment", filename))
	}
	// A PDF's viewer does not work in a sandbox, and runs nothing as our site.
	if extension != ".pdf" {
		c.Header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	}
}

// abandon takes back a file's headers if nothing has been sent, and otherwise keeps the response's last
// chunk from ever being sent.
func abandon(c *gin.Context, headersBefore http.Header) {
	if !c.Writer.Written() {
		clear(c.Writer.Header())
		maps.Copy(c.Writer.Header(), headersBefore)
		return
	}
	c.Writer.Flush()
	_ = http.NewResponseController(c.Writer).SetWriteDeadline(time.Unix(1, 0)) // a connection that is gone is cut
}
