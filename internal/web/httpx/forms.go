package httpx

import (
	"net/http"
	"strings"

	"quarry/internal/judge/answers"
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
