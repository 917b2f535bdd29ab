package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/base/textenc"
	"quarry/internal/cli/client"
)

func loginCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "login [URL]", Short: "Sign in to a site", Args: arguments(0, 1), ValidArgsFunction: cobra.NoFileCompletions,
		Long: "Sign in to a site, and make it the one that other commands use.\n\n" +
			"The password is not kept. A token is, in a file that only you can read: QUARRY_CONFIG, or else\nquarry/config.json in your configuration folder.",
		Example: "  quarry login https://judge.example.org\n  quarry login 10.0.0.5:8080 --username ada --password-stdin < password.txt",
	}
	username := c.Flags().StringP("username", "u", "", "your `NAME` on the site (default: ask)")
	piped := c.Flags().Bool("password-stdin", false, "read the password from standard input")
	return remoteCommand(c, func(ctx context.Context, r *remote, args []string) (err error) {
		if len(args) > 0 {
			r.server = args[0]
		}
		if err := r.locate(); err != nil {
			return err
		}
		var password string
		if *piped {
			password, err = r.pipedPassword(ctx, *username)
		} else {
			*username, password, err = r.askCredentials(ctx, *username)
		}
		if err != nil {
			return err
		}
		return r.login(ctx, *username, password)
	})
}

func (r *remote) pipedPassword(ctx context.Context, username string) (string, error) {
	if r.Site == "" {
		return "", r.fail("no_site", r.Say("cli.no_site"))
	} else if username == "" {
		return "", r.fail("usage", r.Say("cli.no_terminal"))
	}
	text, err := interruptible(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(os.Stdin, 4<<10)) })
	return strings.TrimRight(textenc.Decode(text), "\r\n"), err // PowerShell may add a byte order mark
}

func (r *remote) askCredentials(ctx context.Context, username string) (_, password string, err error) {
	if !canAsk() {
		return "", "", r.fail("usage", r.Say("cli.no_terminal"))
	}
	for r.Site == "" {
		address, err := r.ask(ctx, r.Say("cli.ask_site"))
		if err := cmp.Or(err, r.aim(address)); err != nil {
			return "", "", err
		}
	}
	if r.notice(r.Say("cli.signing_in", "Site", r.Site)); r.InTheClear() {
		r.notice(r.Say("cli.in_the_clear"))
	}
	for username == "" && err == nil {
		username, err = r.ask(ctx, r.Say("cli.ask_username"))
	}
	if err == nil {
		password, err = r.askSecret(ctx, r.Say("cli.ask_password"))
	}
	return username, password, err
}

func (r *remote) login(ctx context.Context, username, password string) (err error) {
	if r.Token, err = r.SignIn(ctx, username, password); err != nil {
		return err
	}
	me, err := r.Me(ctx)
	if err != nil {
		return err
	}
	replaced := r.Client
	replaced.Token = r.logins.Tokens[r.Site]
	r.logins.Site, r.logins.Tokens[r.Site] = r.Site, r.Token
	if err := r.saveLogins(); err != nil {
		_ = r.Revoke(ctx) // nobody has this token, so failing to revoke it does no harm
		return err
	} else if replaced.Token != "" {
		_ = replaced.Revoke(ctx) // nor this one any more
	}
	if site, _ := client.ParseSite(cmp.Or(os.Getenv("QUARRY_URL"), r.Site)); site != r.Site {
		r.notice(r.Say("cli.overridden", "Name", "QUARRY_URL"))
	}
	if os.Getenv("QUARRY_TOKEN") != "" {
		r.notice(r.Say("cli.overridden", "Name", "QUARRY_TOKEN"))
	}
	return r.finish(map[string]string{"site": r.Site, "username": me.Username, "role": me.Role}, nil, func() {
		r.println(r.Say("cli.signed_in", "Site", r.Site, "Name", me.Username))
	})
}

func (r *remote) saveLogins() error {
	if err := r.logins.Save(r.loginsPath); err != nil {
		return r.fail("config", r.Say("cli.unsaved", "Path", r.loginsPath, "Cause", cause(err)))
	}
	return nil
}

func logoutCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "logout", Short: "Revoke the token that login stored, and forget it", Args: arguments(0, 0), ValidArgsFunction: cobra.NoFileCompletions,
		Example: "  quarry logout\n  quarry logout --server https://judge.example.org",
	}
	return remoteCommand(c, func(ctx context.Context, r *remote, _ []string) error {
		if err := r.locate(); err != nil {
			return err
		}
		if os.Getenv("QUARRY_TOKEN") != "" {
			r.notice(r.Say("cli.env_token_kept"))
		}
		if r.Token = r.logins.Tokens[r.Site]; r.Token == "" {
			return r.finish(map[string]any{"site": r.Site, "revoked": false}, nil, func() { r.println(r.Say("cli.not_signed_in")) })
		}
		// It is forgotten first: whoever leaves a shared machine must not depend on the network.
		delete(r.logins.Tokens, r.Site)
		saveErr := r.saveLogins()
		if err := r.Revoke(ctx); err != nil && saveErr == nil {
			failure := r.describe(ctx, err)
			return r.fail(failure.Code, failure.Message, r.Say("cli.not_revoked", "URL", r.Page("account")))
		} else if saveErr != nil {
			return saveErr
		}
		return r.finish(map[string]any{"site": r.Site, "revoked": true}, nil, func() { r.println(r.Say("cli.signed_out", "Site", r.Site)) })
	})
}
