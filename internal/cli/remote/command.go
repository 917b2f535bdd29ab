package remote

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"quarry/internal/cli/console"
	"quarry/internal/cli/exit"
)

// annotation marks the commands that Command has set up.
const annotation = "remote"

// Command gives c the flags --server and --json, and makes it run in a session that explains its errors.
func Command(c *cobra.Command, run func(ctx context.Context, s *Session, args []string) error) *cobra.Command {
	c.Annotations = map[string]string{annotation: "true"}
	c.Flags().String("server", "", "the site's `URL` (default: QUARRY_URL, or where you last signed in)")
	c.Flags().Bool("json", false, "print one JSON value, and nothing else")
	c.RunE = func(c *cobra.Command, args []string) error {
		s := NewSession(c)
		defer s.EraseProgress()
		err := run(c.Context(), s, args)
		if err == nil {
			return nil
		}
		if status, ok := errors.AsType[exit.StatusError](err); ok {
			return status
		}
		return s.Explain(c.Context(), err)
	}
	return c
}

// Args checks how many arguments a command was given, and complains in the user's language.
func Args(least, most int) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			usage := console.UserLocale().Say("cli.usage", "Usage", c.UseLine(), "Command", c.CommandPath())
			return Fail("usage", usage)
		}
		return nil
	}
}

// WantsJSON reports whether a command that failed still owes a JSON value. It looks at the
// arguments too, since parsing stops at the first bad flag.
func WantsJSON(c *cobra.Command, args []string) bool {
	if c.Annotations[annotation] == "" {
		return false
	}
	parsed, _ := c.Flags().GetBool("json") // Command has declared it.
	return parsed || slices.Contains(args, "--json")
}
