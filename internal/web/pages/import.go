package pages

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"slices"

	"quarry/internal/base/textenc"
	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/paging"
	"quarry/internal/site/roster"
	"quarry/internal/web/httpx"
)

// importPage is the form, a preview, or what an import has done.
type importPage struct {
	Contests []access.Contest // for the form

	// The rest is there once a file has been sent.
	Request *accounts.ImportRequest
	accounts.Imported
	Counts map[string]int // by action
	// KeptFile is in base64, for a preview's form to send again.
	KeptFile string
	// HasTeams says that the file has a column of teams, which this import does not read.
	HasTeams bool
	// PasswordsFile is a data URL. The page itself holds the file, which so outlasts the kept passwords.
	PasswordsFile template.URL
}

func (s *Server) importForm(v *visit) error {
	if err := v.actor.RequireAdmin(); err != nil {
		return err
	}
	contests, err := s.site.Contests.List(v.ctx, v.actor, paging.Request{})
	if err != nil {
		return err
	}
	if err := s.addKeptSecrets(v); err != nil {
		return err
	}
	return s.show(v, "import", v.locale.Say("page.import"), importPage{Contests: contests.Items})
}

func (s *Server) importUsers(v *visit) error {
	request, err := httpx.FormRoster(v.Context)
	if err != nil {
		return err
	}
	imported, err := s.site.Accounts.Import(v.ctx, v.actor, request)
	if err != nil {
		return err
	}
	page := importPage{Request: &request, Imported: imported, Counts: map[string]int{}}
	for _, row := range imported.Rows {
		page.Counts[string(row.Action)]++
	}
	if request.Apply {
		var csv bytes.Buffer
		if err := imported.Secret.Passwords().WriteCSV(&csv); err != nil {
			return err
		}
		page.PasswordsFile = template.URL("data:text/csv;base64," + base64.StdEncoding.EncodeToString(csv.Bytes()))
	} else {
		page.KeptFile = base64.StdEncoding.EncodeToString(request.File)
		_, noTeams := roster.ReadTeams(request.File, request.Encoding)
		page.HasTeams = noTeams == nil
	}
	return s.show(v, "import", v.locale.Say("page.import"), page)
}

// encodingChoices are those to offer for a file that was read in one, which is among them.
func encodingChoices(used string) []string {
	if slices.Contains(textenc.Choices, used) {
		return textenc.Choices
	}
	return append([]string{used}, textenc.Choices...)
}
