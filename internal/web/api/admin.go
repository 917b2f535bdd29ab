package api

import (
	"net/http"

	"quarry/internal/app"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// Account is a user as an admin sees them.
type Account struct {
	User
	Name          string `json:"name"`
	School        string `json:"school"`
	StudentNumber string `json:"student_number"`
	Disabled      bool   `json:"disabled"`
}

func newAccount(a store.Account) Account {
	return Account{User{a.Username, a.Role}, a.Name, a.School, a.StudentNumber, a.Disabled}
}

// AccountChange leaves what it does not give as it is.
type AccountChange struct {
	Role          *store.Role `json:"role,omitempty" enum:"contestant,setter,admin"`
	Name          *string     `json:"name,omitempty"`
	School        *string     `json:"school,omitempty"`
	StudentNumber *string     `json:"student_number,omitempty"`
	Disabled      *bool       `json:"disabled,omitempty"`
	Password      *string     `json:"password,omitempty" doc:"Also signs the user out everywhere."`
}

// ImportRow is a row of an imported file.
type ImportRow struct {
	Sheet         string           `json:"sheet,omitempty" doc:"If the people are on several."`
	Line          int              `json:"line"`
	Action        app.ImportAction `json:"action" enum:"create,update,take_over,skip" doc:"take_over updates an account that someone registered themselves."`
	Error         string           `json:"error,omitempty"`
	Username      string           `json:"username"`
	Name          string           `json:"name"`
	School        string           `json:"school"`
	StudentNumber string           `json:"student_number"`
	Password      string           `json:"password,omitempty" doc:"Of an account that has just been made. It cannot be read again."`
}

// Site is the site's own settings.
type Site struct {
	RegistrationOpen bool `json:"registration_open"`
}

func (s server) registerAdmin() {
	route(s, guarded(get("/users", "list-users")), func(r request, in *SearchQuery) (*answer[List[Account]], error) {
		page, err := s.app.Accounts(r.ctx, r.caller, in.Search, in.request())
		return list(page, newAccount), err
	})
	route(s, guarded(send(http.MethodPatch, "/users/{username}", "change-user", http.StatusOK)),
		func(r request, in *struct {
			Username string `path:"username"`
			Body     AccountChange
		},
		) (*answer[Account], error) {
			account, err := s.app.ChangeAccount(r.ctx, r.caller, in.Username, store.AccountChange(in.Body))
			return &answer[Account]{newAccount(account)}, err
		})
	route(s, guarded(send(http.MethodPost, "/users/import", "import-users", http.StatusOK)),
		func(r request, _ *struct{}) (*answer[List[ImportRow]], error) {
			err := httpx.ParseForm(r.Request)
			var rows []app.ImportRow
			if err == nil {
				rows, _, err = httpx.Import(r.Context, s.app, r.caller)
			}
			return list(app.Page[app.ImportRow]{Items: rows}, func(row app.ImportRow) ImportRow {
				out := ImportRow{row.Sheet, row.Line, row.Action, "", row.Username, row.Name, row.School, row.StudentNumber, row.Password}
				if row.Fault != nil {
					out.Error = row.Fault.In(locale(r.Context))
				}
				return out
			}), err
		})
	s.describeForm("/users/import", []string{"contest", "apply"}, []string{"file"})
	route(s, get("/site", "get-site"), func(r request, _ *struct{}) (*answer[Site], error) {
		open, err := s.app.RegistrationOpen(r.ctx)
		return &answer[Site]{Site{open}}, err
	})
	route(s, guarded(send(http.MethodPatch, "/site", "change-site", http.StatusOK)),
		func(r request, in *struct{ Body Site }) (*answer[Site], error) {
			return &answer[Site]{in.Body}, s.app.SetRegistrationOpen(r.ctx, r.caller, in.Body.RegistrationOpen)
		})
	route(s, guarded(get("/overview", "get-overview")), func(r request, _ *struct{}) (*answer[app.Overview], error) {
		overview, err := s.app.Overview(r.ctx, r.caller)
		return &answer[app.Overview]{overview}, err
	})
	route(s, guarded(get("/audit", "list-audit")), func(r request, in *PageQuery) (*answer[List[store.AuditEntry]], error) {
		page, err := s.app.AuditLog(r.ctx, r.caller, in.request())
		return list(page, same), err
	})
}
