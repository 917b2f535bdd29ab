package problem

import "regexp"

var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// IsSlug is the rule for the names of problems, which contests and languages share. What passes is safe
// in a path and in a shell.
func IsSlug(name string) bool { return slugPattern.MatchString(name) }
