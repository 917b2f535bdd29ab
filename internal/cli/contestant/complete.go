package contestant

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quarry/internal/cli/client"
	"quarry/internal/cli/console"
	"quarry/internal/cli/remote"
	"quarry/internal/problem"
)

// completionTime is short because the shell is frozen meanwhile.
const completionTime = 2 * time.Second

// choice is a name that the shell may offer.
type choice struct {
	name        string
	description string
}

// choiceLister asks a site for the choices of an argument or a flag of the command.
type choiceLister func(ctx context.Context, site *client.Client, c *cobra.Command) ([]choice, error)

func completeFlag(c *cobra.Command, flag string, list choiceLister) {
	cobra.CheckErr(c.RegisterFlagCompletionFunc(flag, suggest(list)))
}

// completeFirstArgument leaves any later argument to the shell, as the directive says.
func completeFirstArgument(list choiceLister, later cobra.ShellCompDirective) cobra.CompletionFunc {
	return func(c *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, later
		}
		return suggest(list)(c, args, typed)
	}
}

// suggest has nobody to tell of an error, and then offers nothing.
func suggest(list choiceLister) cobra.CompletionFunc {
	return func(c *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		choices, _ := fetchChoices(c, list)
		var found []cobra.Completion
		for _, choice := range choices {
			if problem.IsSlug(choice.name) && strings.HasPrefix(choice.name, typed) {
				found = append(found, cobra.CompletionWithDesc(choice.name, console.Inline(choice.description)))
			}
		}
		return found, cobra.ShellCompDirectiveNoFileComp
	}
}

func fetchChoices(c *cobra.Command, list choiceLister) ([]choice, error) {
	ctx, cancel := context.WithTimeout(c.Context(), completionTime)
	defer cancel()
	s := remote.NewSession(c)
	if err := s.ChooseSiteAndToken(); err != nil {
		return nil, err
	}
	return list(ctx, &s.Client, c)
}

func problemChoices(ctx context.Context, site *client.Client, c *cobra.Command) ([]choice, error) {
	if contestSlug, _ := c.Flags().GetString("contest"); contestSlug != "" {
		return contestProblemChoices(ctx, site, contestSlug)
	}
	problems, err := site.Problems(ctx, client.ProblemFilter{})
	if err != nil {
		return nil, err
	}
	var choices []choice
	for _, p := range problems {
		choices = append(choices, choice{name: p.Slug, description: p.Title})
	}
	return choices, nil
}

func contestProblemChoices(ctx context.Context, site *client.Client, contestSlug string) ([]choice, error) {
	c, err := site.Contest(ctx, contestSlug)
	if err != nil {
		return nil, err
	}
	var choices []choice
	for _, column := range columnsOf(c) {
		choices = append(choices, choice{name: column.slug, description: column.label})
	}
	return choices, nil
}

func contestChoices(ctx context.Context, site *client.Client, _ *cobra.Command) ([]choice, error) {
	contests, err := site.Contests(ctx)
	if err != nil {
		return nil, err
	}
	var choices []choice
	for _, c := range contests {
		choices = append(choices, choice{name: c.Slug, description: c.Title})
	}
	return choices, nil
}

func languageChoices(ctx context.Context, site *client.Client, _ *cobra.Command) ([]choice, error) {
	languages, err := site.Languages(ctx)
	if err != nil {
		return nil, err
	}
	var choices []choice
	for _, l := range languages {
		choices = append(choices, choice{name: l.ID, description: l.Name})
	}
	return choices, nil
}
