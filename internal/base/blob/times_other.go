//go:build !linux

package blob

import (
	"io/fs"
	"time"
)

func fileTimes(info fs.FileInfo) (used, changed time.Time) { return info.ModTime(), info.ModTime() }
