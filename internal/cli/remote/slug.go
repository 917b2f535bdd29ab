package remote

import (
	"path/filepath"
	"regexp"
	"strings"
)

var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// IsSlug applies the site's rule for the names of problems, contests and languages. What passes is
// safe in a path and in a shell.
func IsSlug(name string) bool { return slugPattern.MatchString(name) }

// SlugOf is the slug that a file or a folder is named after: its name in lower case, without
// extensions. It need not pass IsSlug.
func SlugOf(path string) string {
	// A path such as "." has a name only once it is absolute.
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return strings.ToLower(name)
}
