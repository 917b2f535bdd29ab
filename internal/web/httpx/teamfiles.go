package httpx

import (
	"encoding/base64"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/unit"
	"quarry/internal/site/refusal"
	"quarry/internal/site/registration"
	"quarry/internal/site/teams"
)

// FormTeams reads an import of teams from a parsed form. A page that has shown a preview sends each file back as
// base64 in the field kept, with its name in kept_name.
func FormTeams(c *gin.Context) (teams.ImportRequest, error) {
	request := teams.ImportRequest{
		Encoding: c.Request.PostFormValue("encoding"),
		Merge:    c.Request.PostFormValue("merge") == "true",
		Apply:    c.Request.PostFormValue("apply") == "true",
	}
	if form := c.Request.MultipartForm; form != nil {
		for _, header := range form.File["file"] {
			content, err := readFormFile(header)
			if err != nil {
				return teams.ImportRequest{}, err
			}
			request.Files = append(request.Files, registration.File{Name: header.Filename, Content: content})
		}
	}
	names := c.Request.PostForm["kept_name"]
	for i, kept := range c.Request.PostForm["kept"] {
		content, err := base64.StdEncoding.DecodeString(kept)
		if err != nil || i >= len(names) {
			return teams.ImportRequest{}, refusal.MissingField("file")
		}
		request.Files = append(request.Files, registration.File{Name: names[i], Content: content})
	}
	var size unit.Bytes
	for _, file := range request.Files {
		size += unit.Bytes(len(file.Content))
	}
	if size > maxRoster {
		return teams.ImportRequest{}, requestTooLarge(maxRoster)
	}
	extendDeadline(c, transferTime) // passwords that the files give are slow to hash
	return request, nil
}
