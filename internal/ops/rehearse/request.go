package rehearse

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/url"
)

// request gets a path or, if it has a body, posts that to it.
type request struct {
	path        string
	body        []byte
	contentType string
	redirects   bool // when it succeeds
	byScript    bool // the page's script sends it, and wants only the parts of a page that change
	keepsBody   bool // of the answer
}

func (r request) successStatus() int {
	if r.redirects {
		return http.StatusSeeOther
	}
	return http.StatusOK
}

// plainForm is one that a browser sends by itself.
func plainForm(path string, fields url.Values) request {
	return request{
		path:        path,
		body:        []byte(fields.Encode()),
		contentType: "application/x-www-form-urlencoded",
		redirects:   true,
	}
}

// editorForm is one that the editor sends, which has the source as a file. Writing to a buffer cannot fail.
func editorForm(path string, fields map[string]string, source []byte) request {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, value := range fields {
		_ = form.WriteField(name, value)
	}
	file, _ := form.CreateFormFile("source", "source")
	_, _ = file.Write(source)
	form.Close()
	return request{path: path, body: body.Bytes(), contentType: form.FormDataContentType(), byScript: true}
}
