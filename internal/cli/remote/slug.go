package remote

import (
	"path/filepath"
	"strings"
)

// SlugOf is the slug that a file or a folder is named after: its name in lower case, without
// extensions. It need not pass problem.IsSlug.
func SlugOf(path string) string {
	// A path such as "." has a name only once it is absolute.
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return strings.ToLower(name)
}
