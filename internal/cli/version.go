package cli

import (
	"cmp"
	"runtime/debug"
)

// Version names a release. Set it with -ldflags "-X quarry/internal/cli.Version=v1.2.3".
var Version string

// version falls back on what the go command recorded: a tag, or a date and a commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(Version, info.Main.Version, "(devel)")
	}
	return cmp.Or(Version, "(devel)")
}
