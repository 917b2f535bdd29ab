package httpx

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/unit"
	"quarry/internal/importer/archive"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/site/setting"
)

// maxTextField is in bytes.
const maxTextField = 16 << 10

// Upload receives a setter's form, which the caller finishes and closes. Unless checkToken is nil, the form's
// first field is given to it, and it may refuse the rest.
func Upload(
	c *gin.Context, service *setting.Service, actor access.Actor, fields setting.Form, checkToken func(string) error,
) (*setting.Upload, error) {
	LimitBody(c, archive.MaxPacked+unit.MiB)
	form, err := c.Request.MultipartReader()
	if err != nil {
		return nil, BodyError(err, "bad_form")
	}
	extendDeadline(c, transferTime)
	upload, err := service.BeginUpload(c.Request.Context(), actor, fields)
	if err != nil {
		return nil, err
	}
	isWhole := false
	defer func() {
		if !isWhole { // even after a panic, or its place would be lost
			upload.Close()
		}
	}()
	if err := receive(form, upload, checkToken); err != nil {
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return nil, requestTooLarge(archive.MaxPacked)
		}
		// A client that is still sending would otherwise see only a broken connection.
		_, _ = io.Copy(io.Discard, c.Request.Body)
		return nil, err
	}
	isWhole = true
	return upload, nil
}

func receive(form *multipart.Reader, upload *setting.Upload, checkToken func(string) error) error {
	if checkToken != nil {
		if err := receiveToken(form, checkToken); err != nil {
			return err
		}
	}
	for {
		part, err := form.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return BodyError(err, "bad_form")
		}
		if err := receivePart(part, upload); err != nil {
			return err
		}
	}
}

func receiveToken(form *multipart.Reader, checkToken func(string) error) error {
	part, err := form.NextPart()
	if err != nil {
		return BodyError(err, "bad_form")
	}
	token, err := readText(part)
	if err != nil {
		return err
	}
	return checkToken(token)
}

func receivePart(part *multipart.Part, upload *setting.Upload) error {
	// The library's FileName drops the folders of a file that was sent as part of one.
	_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	if name := disposition["filename"]; name != "" {
		return upload.AddFile(part.FormName(), name, part)
	}
	text, err := readText(part)
	if err != nil {
		return err
	}
	return upload.SetText(part.FormName(), text)
}

func readText(part *multipart.Part) (string, error) {
	text, err := io.ReadAll(io.LimitReader(part, maxTextField+1))
	if err != nil {
		return "", BodyError(err, "bad_form")
	}
	if len(text) > maxTextField {
		return "", refusal.Invalid("bad_text", "Name", part.FormName(), "Max", maxTextField)
	}
	return string(text), nil
}
