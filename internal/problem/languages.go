package problem

import (
	"cmp"
	"maps"
	"slices"

	"quarry/internal/base/i18n"
)

// withLibrary has the format's codes for a language together with a library, which Quarry does not supply.
var withLibrary = map[string]string{"cgmp": "c", "cppgmp": "cpp", "javaalgs4": "java", "python3numpy": "python"}

// LanguageID is our name for one of the format's language codes.
func LanguageID(code string) string {
	if code == "python3" {
		return "python"
	}
	return cmp.Or(withLibrary[code], code)
}

// timedAs names the language whose time factor a dialect has, unless it is given its own. PyPy does
// not have Python's, since it is the slowness of CPython that such a factor makes up for.
var timedAs = map[string]string{"cpp14": "cpp", "cpp17": "cpp", "dotnet": "csharp"}

func (l *loader) readLanguageCode(file, code string) string {
	if base, ok := withLibrary[code]; ok {
		l.warnings.Add(file, i18n.Say("problem.language_without_library", "language", code, "substitute", base))
	}
	return LanguageID(code)
}

// foldersByLanguage lists the folders in dir by our names for their languages, or under "default".
func (l *loader) foldersByLanguage(dir string) map[string]string {
	byCode := map[string]string{}
	for _, entry := range l.listUsable(dir) {
		name := dir + "/" + entry.Name()
		if entry.IsDir() {
			byCode[entry.Name()] = name
		} else {
			l.warnings.Add(name, i18n.Say("problem.ignored_no_language_folder"))
		}
	}
	folders := map[string]string{}
	// A plain language sorts before the same with a library, as cpp does before cppgmp, and so wins.
	for _, code := range slices.Sorted(maps.Keys(byCode)) {
		id := l.readLanguageCode(byCode[code], code)
		if folders[id] != "" {
			l.warnings.Add(byCode[code], i18n.Say("problem.superseded", "other", folders[id]))
			continue
		}
		folders[id] = byCode[code]
		l.checkNamesWithin(folders[id])
	}
	return folders
}
