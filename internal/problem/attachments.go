package problem

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/unit"
)

const templatesFolder = "attachments/templates"

func (l *loader) readAttachments() {
	for _, entry := range l.list("attachments") {
		name := "attachments/" + entry.Name()
		switch {
		case !entry.IsDir():
			l.Attachments = append(l.Attachments, entry.Name())
			l.Statement.Paths[name] = name
		case name == templatesFolder:
			l.readTemplates()
		default:
			l.warn(name, "is not offered for download, since it is a folder; attach a zip of it")
		}
	}
}

// readTemplates takes one file for each language, since a submission is one file.
func (l *loader) readTemplates() {
	folders := l.foldersByLanguage(templatesFolder)
	for _, id := range slices.Sorted(maps.Keys(folders)) {
		files, err := l.ReadProgram(Source{Path: folders[id]})
		if err != nil {
			l.found(l.faults.Absorb(err))
			continue
		}
		names := slices.Sorted(maps.Keys(files.Text))
		if len(names) == 0 {
			l.warn(folders[id], "has no text file for the editor to begin with")
			continue
		}
		chosen := names[max(0, slices.IndexFunc(names, isMainFile))]
		if len(names)+len(files.Data) > 1 {
			l.warn(folders[id], "a submission is one file, so the editor begins with %s alone", chosen)
		}
		if unit.Bytes(len(files.Text[chosen])) > l.Limits.Source {
			l.warn(path.Join(folders[id], chosen), "is larger than a submission may be, and is left out")
			continue
		}
		if l.Templates == nil {
			l.Templates = map[string]string{}
		}
		l.Templates[id] = files.Text[chosen]
	}
}

func isMainFile(name string) bool {
	stem := strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))
	return stem == "main" || stem == "__main__"
}
