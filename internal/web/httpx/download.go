package httpx

import (
	"cmp"
	"log/slog"
	"maps"
	"mime"
	"net"
	"net/http"
	"path"
	"slices"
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
	err := file.Write(patientWriter{to: c.Writer, until: time.Now().Add(transferTime)})
	sentWhole = err == nil
	if err == nil || !c.Writer.Written() {
		return err
	}
	if hasLeft := c.Request.Context().Err() != nil; !hasLeft {
		slog.WarnContext(c.Request.Context(), "a download was cut short", "path", c.Request.URL.Path, "error", err)
	}
	return nil
}

// A reader who takes longer than longestStall over a piece of a file is cut off.
const (
	pieceSize    = 64 << 10
	longestStall = time.Minute
)

// patientWriter waits for a slow reader until some moment, but not for one who has stopped.
type patientWriter struct {
	to    http.ResponseWriter
	until time.Time
}

func (w patientWriter) Write(data []byte) (written int, err error) {
	control := http.NewResponseController(w.to)
	for piece := range slices.Chunk(data, pieceSize) {
		patience := min(longestStall, time.Until(w.until))
		_ = control.SetWriteDeadline(time.Now().Add(patience)) // a connection that is gone needs none
		n, err := w.to.Write(piece)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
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
	if !c.Request.ProtoAtLeast(1, 1) {
		reset(c.Writer)
		return
	}
	_ = http.NewResponseController(c.Writer).SetWriteDeadline(time.Unix(1, 0)) // a connection that is gone is cut
}

// reset is for HTTP/1.0, which has no chunks, so that a connection that merely closes ends a whole file. Some proxies
// speak it unless they are told otherwise.
func reset(w http.ResponseWriter) {
	// gin gives up no connection once an answer has begun.
	for {
		wrapper, isWrapper := w.(interface{ Unwrap() http.ResponseWriter })
		if !isWrapper {
			break
		}
		w = wrapper.Unwrap()
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil { // it is gone already
		return
	}
	if tcp, isTCP := conn.(*net.TCPConn); isTCP {
		_ = tcp.SetLinger(0)
	}
	conn.Close()
}
