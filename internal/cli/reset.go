//go:build linux

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"quarry/internal/app"
	"quarry/internal/store"
)

func resetPasswordCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "reset-password [USERNAME]", Short: "Give an account, by default admin, a new password", Args: cobra.MaximumNArgs(1),
		Long: "Make up a password for an account and print it. The account's tokens and sessions are revoked, and it is enabled.",
	}
	database := addDatabaseFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		username := app.FirstAdmin
		if len(args) > 0 {
			username = args[0]
		}
		return database.withStore(func(s *store.Store) error {
			account, password, err := app.ResetPassword(c.Context(), s, username)
			if err == nil {
				fmt.Fprintf(c.OutOrStdout(), "Sign in as %s, with the password %s (it is shown only this once)\n", account.Username, password)
			}
			return err
		})
	}
	return c
}
