//go:build linux

package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"quarry/internal/base/settings"
	"quarry/internal/lang"
)

// needingGo makes `quarry up` refuse a host with no Go that is new enough, where it would wait for ever
// for the bundled problems. With --share, or with Go turned off in the language settings, another worker
// is to build them.
func needingGo(up *cobra.Command) *cobra.Command {
	up.PreRunE = func(c *cobra.Command, _ []string) error {
		config, err := settings.Engine()
		if err != nil {
			return err
		}
		table, err := lang.LoadTable(config.LanguagesFile)
		if err != nil {
			return err
		}
		language, wanted := table.Find("go")
		if !wanted || c.Flags().Changed("share") {
			return nil
		}
		return unlessStopped(c.Context(), checkGo(c.Context(), language))
	}
	return up
}

func checkGo(ctx context.Context, language *lang.Language) error {
	err := language.CheckInstalled(ctx)
	if errors.Is(err, lang.ErrNotInstalled) {
		return fmt.Errorf("no Go toolchain is installed, and Quarry builds every problem with one\nFix: %s",
			language.Install)
	}
	if err != nil {
		return fmt.Errorf("every problem is built with Go, but %w\nFix: %s", err, language.Install)
	}
	return nil
}
