// Package remote is what the commands that talk to a site have in common: their flags, the choice of
// site and token, and the way in which they print a result or explain a failure.
package remote

import (
	"cmp"
	"context"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"quarry/internal/cli/client"
	"quarry/internal/cli/console"
)

// The variables that override the file of logins.
const (
	SiteVariable  = "QUARRY_URL"
	TokenVariable = "QUARRY_TOKEN"
)

// Session is one run of a command that talks to a site.
type Session struct {
	*console.Console
	Client client.Client
	Logins client.Logins
	Server string // as --server gave it
	JSON   bool   // whether --json was given
	User   string // once connected, and "" for a stranger

	loginsPath string
}

// NewSession reads the flags that [Command] declares. It has chosen no site yet.
func NewSession(c *cobra.Command) *Session {
	s := &Session{Console: console.New(c.OutOrStdout(), c.ErrOrStderr())}
	s.Server, _ = c.Flags().GetString("server")
	s.JSON, _ = c.Flags().GetBool("json")
	s.Client.Language = string(s.Locale)
	s.Client.UserAgent = "quarry/" + c.Root().Version
	if s.ShowsProgress() {
		s.Client.Retrying = func() { s.Status(s.Say("cli.retrying")) }
	} else {
		s.Client.Retrying = sync.OnceFunc(func() { s.Notice(s.Say("cli.retrying")) })
	}
	return s
}

// LoadLogins reads the file of logins, and chooses the site if any is named. It sends nothing.
func (s *Session) LoadLogins() error {
	var err error
	s.loginsPath, err = client.LoginsPath()
	// Whoever has a token in the environment can do without the file.
	if err != nil && os.Getenv(TokenVariable) == "" {
		return Fail("config", s.Say("cli.no_config", "Cause", err))
	}
	s.Logins, err = client.LoadLogins(s.loginsPath)
	if err != nil {
		return Fail("config", s.Say("cli.bad_config", "Path", s.loginsPath, "Cause", withoutPath(err)))
	}
	return s.UseSite(cmp.Or(s.Server, os.Getenv(SiteVariable), s.Logins.Site))
}

// SaveLogins writes the file that LoadLogins read.
func (s *Session) SaveLogins() error {
	if err := s.Logins.Save(s.loginsPath); err != nil {
		return Fail("config", s.Say("cli.unsaved", "Path", s.loginsPath, "Cause", withoutPath(err)))
	}
	return nil
}

// UseSite points the client at an address, or with "" at no site.
func (s *Session) UseSite(address string) error {
	site, ok := client.ParseSite(address)
	if !ok && address != "" {
		return Fail("usage", s.Say("cli.bad_site", "Site", address))
	}
	s.Client.Site = site
	return nil
}

// ChooseSiteAndToken makes the client ready for use. It sends nothing.
func (s *Session) ChooseSiteAndToken() error {
	if err := s.LoadLogins(); err != nil {
		return err
	}
	if s.Client.Site == "" {
		return Fail("no_site", s.Say("cli.no_site"))
	}
	fromEnvironment := strings.TrimSpace(os.Getenv(TokenVariable))
	s.Client.Token = cmp.Or(fromEnvironment, s.Logins.Tokens[s.Client.Site])
	return nil
}

// Connect starts a command that strangers may use too.
//
// It asks the site who the user is. Public routes take a dead token for none, so without asking, it
// would seem to the user that their stars and private problems were gone.
func (s *Session) Connect(ctx context.Context) error {
	if err := s.ChooseSiteAndToken(); err != nil {
		return err
	}
	if s.Client.Token == "" {
		return nil
	}
	err := s.identify(ctx)
	if client.Code(err) == "bad_token" {
		s.Notice(s.whyNotSignedIn())
		s.Client.Token = ""
		return nil
	}
	return err
}

// ConnectSignedIn starts a command that needs a login.
func (s *Session) ConnectSignedIn(ctx context.Context) error {
	if err := s.ChooseSiteAndToken(); err != nil {
		return err
	}
	if s.Client.Token == "" {
		return Fail("sign_in", s.whyNotSignedIn())
	}
	return s.identify(ctx)
}

func (s *Session) identify(ctx context.Context) error {
	me, err := s.Client.Me(ctx)
	if err != nil {
		return err
	}
	s.User = me.Username
	return nil
}

// PrintResult prints the value if JSON was asked for, and otherwise calls forPeople.
func (s *Session) PrintResult(value any, forPeople func()) error {
	s.EraseProgress()
	if s.JSON {
		return console.PrintJSON(s.Out, value)
	}
	forPeople()
	return nil
}
