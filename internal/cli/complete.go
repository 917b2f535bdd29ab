package cli

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// slugPattern is the site's rule for slugs and languages. What fits it is safe in a path and in a shell.
var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// choices offers names with their descriptions. It has nobody to tell of an error, and then offers less.
type choices func(ctx context.Context, r *remote, c *cobra.Command, offer func(name, description string))

func complete(c *cobra.Command, flag string, f cobra.CompletionFunc) {
	if err := c.RegisterFlagCompletionFunc(flag, f); err != nil {
		panic(err) // the flag is misspelt
	}
}

func suggest(list choices) cobra.CompletionFunc {
	return func(c *cobra.Command, _ []string, typed string) (found []cobra.Completion, _ cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(c.Context(), 2*time.Second) // the shell is frozen meanwhile
		defer cancel()
		if r := newRemote(c); r.prepare() == nil {
			list(ctx, r, c, func(name, description string) {
				if slugPattern.MatchString(name) && strings.HasPrefix(name, typed) {
					found = append(found, cobra.CompletionWithDesc(name, inline(description)))
				}
			})
		}
		return found, cobra.ShellCompDirectiveNoFileComp
	}
}

func firstArgument(f cobra.CompletionFunc) cobra.CompletionFunc {
	return func(c *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return f(c, args, typed)
	}
}

func problemSlugs(ctx context.Context, r *remote, c *cobra.Command, offer func(name, description string)) {
	if slug, _ := c.Flags().GetString("contest"); slug != "" {
		event, _ := r.Contest(ctx, slug)
		for _, task := range event.Tasks() {
			offer(task.Slug, task.Label)
		}
		return
	}
	problems, _ := r.Problems(ctx, "")
	for _, p := range problems {
		offer(p.Slug, p.Title)
	}
}

func contestSlugs(ctx context.Context, r *remote, _ *cobra.Command, offer func(name, description string)) {
	contests, _ := r.Contests(ctx)
	for _, c := range contests {
		offer(c.Slug, c.Title)
	}
}

func languageIDs(ctx context.Context, r *remote, _ *cobra.Command, offer func(name, description string)) {
	languages, _ := r.Languages(ctx)
	for _, l := range languages {
		offer(l.ID, l.Name)
	}
}
