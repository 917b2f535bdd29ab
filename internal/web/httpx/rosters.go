package httpx

import (
	"strings"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/unit"
	"quarry/internal/site/enrolment"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
)

// maxRoster fits in a request as base64, which is how a preview of teams sends its files again.
const maxRoster = 2 * unit.MiB

// RosterForm is a roster as it was sent.
type RosterForm struct {
	enrolment.Request
	Contests []string
	Apply    bool
}

// FormRoster reads one from a parsed form.
func FormRoster(c *gin.Context) (RosterForm, error) {
	file, err := FormFile(c.Request, "file")
	if err != nil {
		return RosterForm{}, err
	}
	if unit.Bytes(len(file)) > maxRoster {
		return RosterForm{}, requestTooLarge(maxRoster)
	}
	columns, err := FormColumns(c)
	if err != nil {
		return RosterForm{}, err
	}
	extendDeadline(c, transferTime) // passwords that the file gives are slow to hash
	form := RosterForm{Contests: c.Request.PostForm["contest"], Apply: c.Request.PostFormValue("apply") == "true"}
	form.File = file
	if file != nil {
		form.Name = c.Request.MultipartForm.File["file"][0].Filename
	}
	form.Options = roster.Options{
		Encoding:   c.Request.PostFormValue("encoding"),
		Columns:    columns,
		Headerless: c.Request.PostFormValue("headerless") == "true",
		LeaveOut:   c.Request.PostForm["leave_out"],
		FillDown:   c.Request.PostFormValue("fill_down") == "true",
	}
	return form, nil
}

// FormColumns reads the fields named column, each as "B=name". One that is empty says nothing.
func FormColumns(c *gin.Context) (map[string]roster.Field, error) {
	columns := map[string]roster.Field{}
	for _, choice := range c.Request.PostForm["column"] {
		key, field, isPair := strings.Cut(choice, "=")
		if isPair {
			columns[key] = roster.Field(field)
		} else if choice != "" {
			return nil, refusal.Invalid("bad_column", "Text", refusal.Quote(choice))
		}
	}
	return columns, nil
}
