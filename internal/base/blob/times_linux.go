package blob

import (
	"io/fs"
	"syscall"
	"time"
)

// fileTimes has the change time, which unlike the modification time cannot be set back.
func fileTimes(info fs.FileInfo) (used, changed time.Time) {
	stat := info.Sys().(*syscall.Stat_t)
	return time.Unix(stat.Atim.Unix()), time.Unix(stat.Ctim.Unix())
}
