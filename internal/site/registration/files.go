// Package registration reads the files in which CLICS and DOMjudge list groups, organizations, teams and accounts.
package registration

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/importer/archive"
	"quarry/internal/site/refusal"
)

// File is one as it was sent.
type File struct {
	Name    string
	Content []byte
}

// The limits on one zip. Only the files that are read count towards its size.
const (
	maxUnzipped   = 8 * unit.MiB
	maxZipEntries = 20_000
)

// kind is what a file lists.
type kind string

const (
	groups        kind = "groups"
	organizations kind = "organizations"
	teams         kind = "teams"
	persons       kind = "persons"
	accounts      kind = "accounts"
)

var (
	kindInName = regexp.MustCompile(`groups|organi[sz]ations|teams|persons|accounts`)
	extensions = []string{".json", ".yaml", ".yml", ".tsv"}
	// versionLine starts a tab-separated file.
	versionLine = regexp.MustCompile(`(?i)^\s*"?(file_version|groups|teams|accounts)"?[ \t]+"?([12])"?[ \t]*(\r|\n|$)`)
)

// kindOfName is "" for a name that does not say. The last word wins, as in teams-accounts.yaml.
func kindOfName(name string) kind {
	words := kindInName.FindAllString(strings.ToLower(path.Base(name)), -1)
	if len(words) == 0 {
		return ""
	}
	return kind(strings.Replace(words[len(words)-1], "organis", "organiz", 1))
}

func extensionOf(name string) string { return strings.ToLower(path.Ext(name)) }

// Is reports whether a file is one of these, or a zip of them, and not a spreadsheet.
func Is(file File) bool {
	if archive.IsZip(file.Content) {
		return !bytes.Contains(file.Content, []byte("xl/workbook."))
	}
	if extension := extensionOf(file.Name); extension != ".tsv" && slices.Contains(extensions, extension) {
		return true
	}
	text := textenc.Decode(file.Content)
	return versionLine.MatchString(text) || isJSON(text)
}

var jsonStart = regexp.MustCompile(`^\s*(\[\s*[{\]]|\{\s*")`)

func isJSON(text string) bool { return jsonStart.MatchString(text) }

// unzip returns the files of a zip whose names say what they list, and the names of the others.
func unzip(file File) (files []File, ignored []string, err error) {
	entries, err := archive.ListZip(file.Name, bytes.NewReader(file.Content), int64(len(file.Content)), maxZipEntries)
	if err != nil {
		return nil, nil, badZip(file.Name, err)
	}
	room := maxUnzipped
	for _, entry := range entries {
		name, err := archive.Clean(entry.Name)
		if err != nil {
			return nil, nil, badZip(file.Name, err)
		}
		if name == "" || archive.IsFolder(entry) {
			continue
		}
		if kindOfName(name) == "" || !slices.Contains(extensions, extensionOf(name)) {
			ignored = append(ignored, name)
			continue
		}
		if entry.UncompressedSize64 > uint64(room) {
			return nil, nil, refusal.TooLarge("team_files_too_large", "Limit", maxUnzipped)
		}
		content, err := readEntry(entry)
		if err != nil {
			return nil, nil, badZip(file.Name, err)
		}
		room -= unit.Bytes(len(content))
		files = append(files, File{Name: name, Content: content})
	}
	if len(files) == 0 {
		return nil, nil, refusal.Invalid("unknown_team_file", "File", refusal.Quote(file.Name))
	}
	return files, ignored, nil
}

// readEntry relies on the library to hold the entry to the size that it declares.
func readEntry(entry *zip.File) ([]byte, error) {
	in, err := archive.OpenEntry(entry)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return io.ReadAll(in)
}

func badZip(name string, err error) error {
	if unfit, ok := errors.AsType[*archive.Error](err); ok {
		return refusal.Invalid("bad_team_file", "File", refusal.Quote(name), "Cause", unfit.Message())
	}
	return badFile(name, err)
}

func badFile(name string, cause error) error {
	return refusal.Invalid("bad_team_file", "File", refusal.Quote(name), "Cause", textenc.Printable(cause.Error()))
}
