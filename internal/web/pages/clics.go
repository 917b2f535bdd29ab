package pages

import (
	"quarry/internal/contest"
	"quarry/internal/site/contestapi"
	"quarry/internal/web/clics"
)

// CLICSAddress is where the Contest API has a contest.
func (v view) CLICSAddress(c contest.Contest) string {
	return v.Origin() + clics.Base + "/contests/" + contestapi.ContestID(c)
}

// ResolverAddress is where it has a contest for a resolver.
func (v view) ResolverAddress(c contest.Contest) string {
	return v.Origin() + clics.ResolverBase + "/contests/" + contestapi.ContestID(c)
}
