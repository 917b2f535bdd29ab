package setting

import (
	"context"
	"maps"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/store"
)

// withLanguageIDs lets settings call a language what contestants do, and refuses one that the site does not have.
func (s *Service) withLanguageIDs(ctx context.Context, settings importer.Settings) (importer.Settings, error) {
	if settings["languages"] == "" && settings["time_factors"] == "" {
		return settings, nil
	}
	languages, err := s.store.Languages(ctx)
	if err != nil {
		return nil, err
	}
	settings = maps.Clone(settings)
	for _, field := range []string{"languages", "time_factors"} {
		entries := problem.SplitTags(strings.ReplaceAll(settings[field], "：", ":"))
		for i, entry := range entries {
			name, _, _ := strings.Cut(entry, ":")
			id, err := languageID(languages, field, strings.TrimSpace(name))
			if err != nil {
				return nil, err
			}
			entries[i] = id + strings.TrimPrefix(entry, name)
		}
		if len(entries) > 0 {
			settings[field] = strings.Join(entries, ", ")
		}
	}
	return settings, nil
}

func languageID(languages []store.Language, field, name string) (string, error) {
	i := slices.IndexFunc(languages, func(language store.Language) bool {
		return strings.EqualFold(language.Name, name) || language.ID == problem.LanguageID(strings.ToLower(name))
	})
	if i >= 0 {
		return languages[i].ID, nil
	}
	var names []string
	for _, language := range languages {
		names = append(names, language.Name)
	}
	return "", result.Fault(field, i18n.Say("editing.bad_choice", "value", name, "choices", strings.Join(names, ", ")))
}
