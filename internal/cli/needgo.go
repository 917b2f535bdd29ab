//go:build linux

package cli

import (
	"fmt"
	"os/exec"

	"github.com/spf13/cobra"

	"quarry/internal/lang"
	"quarry/internal/settings"
)

// needingGo makes `quarry up` refuse a host with no Go, where it would wait for ever for the bundled
// problems. With --share, or with Go turned off in the language settings, another worker is to build them.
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
		find := exec.CommandContext(c.Context(), "/bin/sh", "-c", language.Home)
		find.Dir = "/" // a project's own settings could select another toolchain
		if find.Run() != nil {
			err = fmt.Errorf("no Go toolchain is installed, and Quarry builds every problem with one\nFix: %s", language.Install)
		}
		return unlessStopped(c.Context(), err)
	}
	return up
}
