package problem

import (
	"io/fs"
	"maps"
	"path"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
)

// WrappingFiles names the files whose text is joined before and after a submission. Either may be "".
type WrappingFiles struct {
	Before string `yaml:"before,omitempty"`
	After  string `yaml:"after,omitempty"`
}

func (l *loader) readWrappings(byCode map[string]WrappingFiles) {
	if len(byCode) > maxLanguages {
		l.faults.Add(settingsFile, i18n.Say("problem.too_many_wrappings", "limit", maxLanguages))
		return
	}
	l.Wrappings = map[string]WrappingFiles{}
	for _, code := range slices.Sorted(maps.Keys(byCode)) {
		language := l.readLanguageCode(settingsFile, textenc.Printable(code))
		files := byCode[code]
		if _, taken := l.Wrappings[language]; taken || files == (WrappingFiles{}) {
			l.faults.Add(settingsFile, i18n.Say("problem.bad_wrapping", "language", language))
			continue
		}
		l.Wrappings[language] = WrappingFiles{
			Before: l.wrappingFile(language, files.Before),
			After:  l.wrappingFile(language, files.After),
		}
		l.Wrapped = append(l.Wrapped, language)
	}
}

func (l *loader) wrappingFile(language, name string) string {
	if name == "" {
		return ""
	}
	clean := path.Clean(name)
	if !fs.ValidPath(clean) || !l.exists(clean) {
		l.faults.Add(settingsFile, i18n.Say("problem.want_wrapping_file", "language", language, "value", name))
		return ""
	}
	return clean
}
