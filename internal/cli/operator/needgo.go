//go:build linux

package operator

import (
	"context"
	"errors"
	"fmt"

	"quarry/internal/base/settings"
	"quarry/internal/lang"
)

// checkGo refuses a host with no Go that is new enough, where `quarry up` would wait for ever for the
// bundled problems. With other workers, or with Go turned off in the language settings, another worker
// is to build them.
func checkGo(ctx context.Context, hasOtherWorkers bool) error {
	config, err := settings.Engine()
	if err != nil {
		return err
	}
	table, err := lang.LoadTable(config.LanguagesFile)
	if err != nil {
		return err
	}
	language, enabled := table.Find("go")
	if !enabled || hasOtherWorkers {
		return nil
	}

	err = language.CheckInstalled(ctx)
	if errors.Is(err, lang.ErrNotInstalled) {
		return fmt.Errorf("no Go toolchain is installed, and Quarry builds every problem with one\nFix: %s",
			language.Install)
	}
	if err != nil {
		return fmt.Errorf("every problem is built with Go, but %w\nFix: %s", err, language.Install)
	}
	return nil
}
