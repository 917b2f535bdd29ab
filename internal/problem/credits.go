package problem

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// credits is the part of problem.yaml that says whose the problem is. It is kept for an export.
type credits struct {
	Author      yaml.Node `yaml:"author"`
	Credits     yaml.Node `yaml:"credits"`
	Source      yaml.Node `yaml:"source"`
	SourceURL   yaml.Node `yaml:"source_url"`
	License     yaml.Node `yaml:"license"`
	RightsOwner yaml.Node `yaml:"rights_owner"`
}

var licenses = []string{"unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"}

func (l *loader) checkCredits(c credits) {
	license := c.License.Value
	hasOwner := !c.RightsOwner.IsZero() || !c.Author.IsZero() || !c.Credits.IsZero() || !c.Source.IsZero()
	switch {
	case license == "" || license == "unknown":
	case !slices.Contains(licenses, license):
		l.warn(metadataFile, "the license %.40q is none that the format knows", license)
	case license == "public domain" && c.RightsOwner.Value != "":
		l.warn(metadataFile, "a problem in the public domain has no rights_owner")
	case license != "public domain" && !hasOwner:
		l.warn(metadataFile, "the license needs a rights_owner, an author or a source")
	}
	if c.SourceURL.Value != "" && c.Source.IsZero() {
		l.warn(metadataFile, "there is a source_url, but no source")
	}
}
