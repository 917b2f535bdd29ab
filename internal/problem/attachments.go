package problem

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
)

// AttachmentsFolder starts the name of each attachment, among a statement's files.
const AttachmentsFolder = "attachments/"

const templatesFolder = AttachmentsFolder + "templates"

func (l *loader) readAttachments() {
	for _, entry := range l.list("attachments") {
		name := AttachmentsFolder + entry.Name()
		switch {
		case !entry.IsDir():
			l.Attachments = append(l.Attachments, entry.Name())
			l.Statement.Paths[name] = name
		case name == templatesFolder:
			l.readTemplates()
		default:
			l.warnings.Add(name, i18n.Say("problem.attachment_is_folder"))
		}
	}
}

func (l *loader) readTemplates() {
	folders := l.foldersByLanguage(templatesFolder)
	for _, language := range slices.Sorted(maps.Keys(folders)) {
		l.readTemplate(language, folders[language])
	}
}

// readTemplate takes one file of the folder, since a submission is one file.
func (l *loader) readTemplate(language, folder string) {
	files, err := l.ReadProgram(Source{Path: folder})
	if err != nil {
		l.record(err)
		return
	}
	names := slices.Sorted(maps.Keys(files.Text))
	if len(names) == 0 {
		l.warnings.Add(folder, i18n.Say("problem.template_without_text"))
		return
	}
	chosen := names[0]
	if i := slices.IndexFunc(names, isMainFile); i >= 0 {
		chosen = names[i]
	}
	if len(names)+len(files.Data) > 1 {
		l.warnings.Add(folder, i18n.Say("problem.template_of_several_files", "file", chosen))
	}
	if unit.Bytes(len(files.Text[chosen])) > l.Limits.Source {
		l.warnings.Add(path.Join(folder, chosen), i18n.Say("problem.template_too_large"))
		return
	}
	if l.Templates == nil {
		l.Templates = map[string]string{}
	}
	l.Templates[language] = files.Text[chosen]
}

func isMainFile(name string) bool {
	stem := strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))
	return stem == "main" || stem == "__main__"
}
