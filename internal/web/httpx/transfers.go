package httpx

import (
	"errors"
	"io"
	"log/slog"
	"maps"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/app"
	"quarry/internal/base/unit"
	"quarry/internal/importer/archive"
)

const (
	rawBody = "raw body"
	// transferTime is for an upload or a download, where other requests have a minute.
	transferTime = time.Hour
	maxField     = 16 << 10
)

// LimitBody may be called again with another limit, before the body is read.
func LimitBody(c *gin.Context, limit unit.Bytes) {
	if _, kept := c.Get(rawBody); !kept {
		c.Set(rawBody, c.Request.Body)
	}
	c.Request.Body = http.MaxBytesReader(c.Writer, c.MustGet(rawBody).(io.ReadCloser), int64(limit))
}

// Allow gives a request longer than the server's usual time.
func Allow(c *gin.Context, d time.Duration) {
	control, deadline := http.NewResponseController(c.Writer), time.Now().Add(d)
	_ = errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)) // a connection that is gone needs neither
}

// Upload streams a setter's form into a new version. If guard is set, the form's first field goes
// to it and no further, and may refuse the rest.
func Upload(c *gin.Context, a *app.App, caller app.Caller, guard func(value string) error) (slug string, number int, err error) {
	LimitBody(c, archive.MaxPacked+unit.MiB)
	parts, err := c.Request.MultipartReader()
	if err != nil {
		return "", 0, BodyError(err, "bad_form")
	}
	Allow(c, transferTime)
	upload, err := a.BeginUpload(c.Request.Context(), caller)
	if err != nil {
		return "", 0, err
	}
	defer upload.Close()
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) && guard == nil {
			break
		} else if err != nil {
			return "", 0, BodyError(err, "bad_form")
		}
		// The library's FileName drops the folders of a file that was sent as part of one.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if name := disposition["filename"]; name != "" && guard == nil {
			err = upload.AddFile(part.FormName(), name, part)
		} else {
			switch value, readErr := io.ReadAll(io.LimitReader(part, maxField+1)); {
			case readErr != nil:
				err = BodyError(readErr, "bad_form")
			case len(value) > maxField:
				err = app.Refuse(app.Invalid, "bad_text", "Name", part.FormName(), "Max", maxField)
			case guard != nil:
				err, guard = guard(string(value)), nil
			default:
				err = upload.SetField(part.FormName(), string(value))
			}
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return "", 0, app.Refuse(app.TooLarge, "request_too_large", "Limit", archive.MaxPacked)
		} else if err != nil {
			// A client that is still sending would see only a broken connection.
			_, _ = io.Copy(io.Discard, c.Request.Body)
			return upload.Fields["slug"], 0, err
		}
	}
	number, err = a.FinishUpload(c.Request.Context(), caller, upload)
	return upload.Fields["slug"], number, err
}

var (
	shownTypes = map[string]string{
		".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp", ".svg": "image/svg+xml", ".pdf": "application/pdf",
	}
	savedTypes = map[string]string{
		".csv": "text/csv; charset=utf-8", ".zip": "application/zip", ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	}
)

// Send answers with a file to save, or with inline set, to show if it is an image or a PDF. An error
// means that nothing was sent, and is the caller's to answer with. If it fails midway the connection
// is cut instead, so that half a file never passes for a whole one.
func Send(c *gin.Context, d app.Download, inline bool) error {
	headersBefore := c.Writer.Header().Clone()
	ext, disposition, kind := strings.ToLower(path.Ext(d.Name)), "attachment", "application/octet-stream"
	if inline && shownTypes[ext] != "" {
		disposition, kind = "inline", shownTypes[ext]
		c.Header("Cache-Control", "private, max-age=3600")
	} else if savedTypes[ext] != "" {
		kind = savedTypes[ext]
	}
	if ext != ".pdf" { // whose viewer does not work in a sandbox, and runs nothing as our site
		c.Header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	}
	c.Header("Content-Type", kind)
	c.Header("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": path.Base(d.Name)}))
	Allow(c, transferTime)
	c.Status(http.StatusOK)
	whole := false
	defer func() { // even after a panic, whose error page would otherwise end the file
		if whole {
			return
		}
		if c.Writer.Written() {
			cutConnection(c)
			return
		}
		clear(c.Writer.Header())
		maps.Copy(c.Writer.Header(), headersBefore)
	}()
	err := d.Write(c.Writer)
	whole = err == nil
	if err != nil && c.Writer.Written() {
		slog.WarnContext(c.Request.Context(), "a download was cut short", "path", c.Request.URL.Path, "error", err)
		return nil
	}
	return err
}

// cutConnection keeps a response's last chunk from ever being sent.
func cutConnection(c *gin.Context) {
	c.Writer.Flush()
	_ = http.NewResponseController(c.Writer).SetWriteDeadline(time.Unix(1, 0)) // a connection that is gone is cut
}
