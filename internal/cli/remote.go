package cli

import (
	"cmp"
	"context"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"quarry/internal/cli/client"
)

// remote is one run of a command that talks to a site.
type remote struct {
	*console
	client.Client
	server     string // as --server gave it
	asJSON     bool
	logins     client.Logins
	loginsPath string
	user       string // "" for a stranger
}

// remoteMark is the annotation of such a command.
const remoteMark = "remote"

// remoteCommand gives a command the flags and the manner of failing that all of them have.
func remoteCommand(c *cobra.Command, run func(context.Context, *remote, []string) error) *cobra.Command {
	c.Annotations = map[string]string{remoteMark: "true"}
	c.Flags().String("server", "", "the site's `URL` (default: QUARRY_URL, or where you last signed in)")
	c.Flags().Bool("json", false, "print one JSON value, and nothing else")
	c.RunE = func(c *cobra.Command, args []string) error {
		r := newRemote(c)
		defer r.erase()
		return r.explain(c.Context(), run(c.Context(), r, args))
	}
	return c
}

func newRemote(c *cobra.Command) *remote {
	r := &remote{console: newConsole(c.OutOrStdout(), c.ErrOrStderr())}
	r.server, _ = c.Flags().GetString("server") // remoteCommand declares both
	r.asJSON, _ = c.Flags().GetBool("json")
	r.Language, r.UserAgent = string(r.locale), "quarry/"+version()
	r.Retrying = func() { r.progress(r.Say("cli.retrying"), 0, 0) }
	if r.liveWidth == 0 {
		r.Retrying = sync.OnceFunc(func() { r.notice(r.Say("cli.retrying")) })
	}
	return r
}

// arguments checks how many a command was given.
func arguments(least, most int) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) >= least && len(args) <= most {
			return nil
		}
		return &failureError{Code: "usage", Message: userLocale().Say("cli.usage", "Usage", c.UseLine(), "Command", c.CommandPath())}
	}
}

// locate reads the logins, and picks the site if any is named. It sends nothing.
func (r *remote) locate() (err error) {
	if r.loginsPath, err = client.LoginsPath(); err != nil && os.Getenv("QUARRY_TOKEN") == "" {
		return r.fail("config", r.Say("cli.no_config", "Cause", err))
	} else if r.logins, err = client.LoadLogins(r.loginsPath); err != nil {
		return r.fail("config", r.Say("cli.bad_config", "Path", r.loginsPath, "Cause", cause(err)))
	}
	return r.aim(cmp.Or(r.server, os.Getenv("QUARRY_URL"), r.logins.Site))
}

func (r *remote) aim(address string) error {
	site, ok := client.ParseSite(address)
	if !ok && address != "" {
		return r.fail("usage", r.Say("cli.bad_site", "Site", address))
	}
	r.Site = site
	return nil
}

// prepare picks the site and the token. It sends nothing.
func (r *remote) prepare() error {
	if err := r.locate(); err != nil {
		return err
	} else if r.Site == "" {
		return r.fail("no_site", r.Say("cli.no_site"))
	}
	r.Token = cmp.Or(strings.TrimSpace(os.Getenv("QUARRY_TOKEN")), r.logins.Tokens[r.Site])
	return nil
}

// audience is whom a command serves.
type audience int

const (
	anyone audience = iota
	member
)

// connect finds out who the user is. The site takes a dead token for none, so without asking, it
// would seem that their stars and private problems were gone.
func (r *remote) connect(ctx context.Context, who audience) error {
	if err := r.prepare(); err != nil {
		return err
	} else if r.Token == "" && who == member {
		return r.fail("sign_in", r.Say("cli.sign_in", "Site", r.Site))
	} else if r.Token == "" {
		return nil
	}
	me, err := r.Me(ctx)
	if r.user = me.Username; client.Code(err) == "bad_token" && who == anyone {
		r.notice(r.deadToken())
		r.Token, err = "", nil
	}
	return err
}

// finish prints a result, as JSON or for a person, and ends with the status.
func (r *remote) finish(result any, status error, forPeople func()) error {
	if r.erase(); r.asJSON {
		return cmp.Or(emit(r.out, result), status)
	}
	forPeople()
	return status
}

func exitIf(faulty bool) error {
	if faulty {
		return exitError(1)
	}
	return nil
}
