package problem

import (
	"slices"

	"quarry/internal/base/i18n"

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
		l.warnings.Add(metadataFile, i18n.Say("problem.unknown_license", "license", license))
	case license == "public domain" && c.RightsOwner.Value != "":
		l.warnings.Add(metadataFile, i18n.Say("problem.public_domain_with_owner"))
	case license != "public domain" && !hasOwner:
		l.warnings.Add(metadataFile, i18n.Say("problem.license_needs_owner"))
	}
	if c.SourceURL.Value != "" && c.Source.IsZero() {
		l.warnings.Add(metadataFile, i18n.Say("problem.source_url_without_source"))
	}
}
