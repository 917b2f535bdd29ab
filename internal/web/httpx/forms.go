package httpx

import (
	"encoding/base64"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/unit"
	"quarry/internal/judge/answers"
	"quarry/internal/site/accounts"
	"quarry/internal/site/problems"
)

// FormDraft reads a program or answers from a parsed form, in which source is files or else text.
func FormDraft(r *http.Request) (problems.Draft, error) {
	draft := problems.Draft{
		Problem:  r.PostFormValue("problem"),
		Contest:  r.PostFormValue("contest"),
		Language: r.PostFormValue("language"),
		Source:   []byte(FormSource(r)),
	}
	if r.MultipartForm == nil {
		return draft, nil
	}
	for _, header := range r.MultipartForm.File["source"] {
		content, err := readFormFile(header)
		if err != nil {
			return problems.Draft{}, err
		}
		draft.Files = append(draft.Files, answers.File{Name: header.Filename, Content: content})
	}
	if len(draft.Files) > 0 {
		draft.Source = draft.Files[0].Content
	}
	return draft, nil
}

// FormSource is the text of a parsed form's source. It joins the values, since a file field of that name
// adds an empty one if no file is chosen.
func FormSource(r *http.Request) string { return strings.Join(r.PostForm["source"], "") }

// maxRoster fits in a request as base64.
const maxRoster = 2 * unit.MiB

// FormRoster reads an import from a parsed form. A page that has shown a preview sends the file back as
// base64, in the field kept.
func FormRoster(c *gin.Context) (accounts.ImportRequest, error) {
	file, err := FormFile(c.Request, "file")
	if err != nil {
		return accounts.ImportRequest{}, err
	}
	if file == nil {
		// What is damaged is refused later, for having no header.
		file, _ = base64.StdEncoding.DecodeString(c.Request.PostFormValue("kept"))
	}
	if unit.Bytes(len(file)) > maxRoster {
		return accounts.ImportRequest{}, requestTooLarge(maxRoster)
	}
	extendDeadline(c, transferTime) // passwords that the file gives are slow to hash
	return accounts.ImportRequest{
		File:     file,
		Encoding: c.Request.PostFormValue("encoding"),
		Contests: c.Request.PostForm["contest"],
		Apply:    c.Request.PostFormValue("apply") == "true",
	}, nil
}
