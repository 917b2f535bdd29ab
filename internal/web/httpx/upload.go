package httpx

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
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

// Upload receives a setter's form, which the caller finishes and closes.
func Upload(
	c *gin.Context, service *setting.Service, actor access.Actor, fields setting.Form,
) (*setting.Upload, error) {
	return receiveUpload(c, service, actor, fields, &receiver{digest: sha256.New()})
}

// PageUpload is Upload for a page's form. Its first field is given to checkToken, which may refuse the rest.
func PageUpload(
	c *gin.Context, service *setting.Service, actor access.Actor, fields setting.Form, checkToken func(string) error,
) (*setting.Upload, Sending, error) {
	r := &receiver{checkToken: checkToken, digest: sha256.New()}
	upload, err := receiveUpload(c, service, actor, fields, r)
	if err != nil {
		return nil, Sending{}, err
	}
	return upload, Sending{Token: r.token, ID: r.formID, Digest: r.digest.Sum(nil)}, nil
}

// receiver reads a form's parts as they come.
type receiver struct {
	checkToken func(string) error // nil unless the form is a page's
	token      string
	formID     string
	digest     hash.Hash
}

func receiveUpload(
	c *gin.Context, service *setting.Service, actor access.Actor, fields setting.Form, r *receiver,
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
	if err := r.receive(form, upload); err != nil {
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

func (r *receiver) receive(form *multipart.Reader, upload *setting.Upload) error {
	if r.checkToken != nil {
		if err := r.receiveToken(form); err != nil {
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
		if err := r.receivePart(part, upload); err != nil {
			return err
		}
	}
}

func (r *receiver) receiveToken(form *multipart.Reader) error {
	part, err := form.NextPart()
	if err != nil {
		return BodyError(err, "bad_form")
	}
	if r.token, err = readText(part); err != nil {
		return err
	}
	return r.checkToken(r.token)
}

func (r *receiver) receivePart(part *multipart.Part, upload *setting.Upload) error {
	// The library's FileName drops the folders of a file that was sent as part of one.
	_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	if name := disposition["filename"]; name != "" {
		content := sha256.New()
		if err := upload.AddFile(part.FormName(), name, io.TeeReader(part, content)); err != nil {
			return err
		}
		// An archive may be unpacked without being read to its end.
		if _, err := io.Copy(content, part); err != nil {
			return BodyError(err, "bad_form")
		}
		fmt.Fprintf(r.digest, "%q %q %x\n", part.FormName(), name, content.Sum(nil))
		return nil
	}
	text, err := readText(part)
	if err != nil {
		return err
	}
	if r.checkToken != nil && part.FormName() == formIDField {
		r.formID = text
		return nil
	}
	fmt.Fprintf(r.digest, "%q %q\n", part.FormName(), text)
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
