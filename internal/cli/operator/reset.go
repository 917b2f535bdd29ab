//go:build linux

package operator

import (
	"fmt"

	"github.com/spf13/cobra"

	"quarry/internal/site/accounts"
	"quarry/internal/store"
)

// ResetPassword is `quarry reset-password`.
func ResetPassword() *cobra.Command {
	c := &cobra.Command{
		Use:   "reset-password [USERNAME]",
		Short: "Give an account, by default admin, a new password",
		Long: "Make up a password for an account and print it. " +
			"The account's tokens and sessions are revoked, and it is enabled.",
		Args: cobra.MaximumNArgs(1),
	}
	database := addDatabaseFlag(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		username := accounts.FirstAdmin
		if len(args) > 0 {
			username = args[0]
		}
		return database.withStore(c.Context(), func(db *store.Store) error {
			account, password, err := accounts.ResetPassword(c.Context(), db, username)
			if err != nil {
				return err
			}
			fmt.Fprintf(c.OutOrStdout(), "Sign in as %s, with the password %s (it is shown only this once)\n",
				account.Username, password)
			return nil
		})
	}
	return c
}
