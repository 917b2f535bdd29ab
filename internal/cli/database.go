//go:build linux

package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"quarry/internal/ops/local"
	"quarry/internal/store"
)

// whichDatabase ends the help of each command that has a databaseFlag.
const whichDatabase = "\n\nThe database is that of --data if it is given, else DATABASE_URL if that is set, else that of the default folder."

// databaseFlag is the choice between a data folder and DATABASE_URL.
type databaseFlag struct {
	command *cobra.Command
	dir     string
}

func addDatabaseFlag(c *cobra.Command) *databaseFlag {
	d := &databaseFlag{command: c}
	c.Flags().StringVar(&d.dir, "data", local.DefaultDir(), "the data folder `DIR` of quarry up")
	c.Long += whichDatabase
	c.PreRunE = func(*cobra.Command, []string) error {
		if d.dir == "" { // as from a variable that a script has not set
			return errors.New("--data is empty\nFix: name the folder of `quarry up`")
		}
		return nil
	}
	return d
}

// url is "" if the folder is meant.
func (d *databaseFlag) url() string {
	if d.command.Flags().Changed("data") {
		return ""
	}
	return os.Getenv("DATABASE_URL")
}

func (d *databaseFlag) String() string {
	if d.url() != "" {
		return "DATABASE_URL"
	}
	return d.dir
}

func (d *databaseFlag) withURL(use func(url string) error) error {
	if url := d.url(); url != "" {
		return use(url)
	}
	return local.WithDatabase(d.command.Context(), d.dir, use)
}

// withStore insists on this release's schema.
func (d *databaseFlag) withStore(use func(*store.Store) error) error {
	return d.withURL(func(url string) error {
		s, err := store.OpenAsOwner(d.command.Context(), url)
		if err != nil {
			return err
		}
		defer s.Close()
		if err := s.CheckSchema(d.command.Context()); err != nil {
			return err
		}
		return use(s)
	})
}
