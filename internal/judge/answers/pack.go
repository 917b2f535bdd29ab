// Package answers handles what a contestant sends to an output-only problem.
//
// Files arrive loose, in zips or in a folder. Pack makes one flat zip of them, in which each has the name that
// the problem gives it. That zip is the submission's source, and a worker reads it with Open. Packing unpacks
// nothing, so it takes as long as the files are large when they are sent.
//
// What is wrong with the files is an *archive.Error.
package answers

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/importer/archive"
	"quarry/internal/problem"
)

// Language stands in a submission of answers where a program has its language.
const Language = problem.Answers

const (
	// MaxSize bounds a submission once it is packed.
	MaxSize = 16 * unit.MiB
	// maxEntries leaves room in a zip for the inputs, and for what macOS adds.
	maxEntries = 5 * problem.MaxOutputOnlyTests
	// namedInMessage is how many files a message lists.
	namedInMessage = 12
)

// File is one that was sent: an answer, or a zip of them. An answer that was typed has no name.
type File struct {
	Name    string
	Content []byte
}

// Form says which files are asked for.
type Form struct {
	Wanted []string
	// ignored are the problem's other files, which a contestant may well have in the same folder.
	ignored []string
	limit   unit.Bytes
}

// ForTests is the form of a submission.
func ForTests(p *problem.Facts) Form { return newForm(p.TestFiles, p.SampleFiles, MaxSize) }

// ForSamples is that of a run, which must tell nothing of the other tests.
func ForSamples(p *problem.Facts) Form { return newForm(p.SampleFiles, p.TestFiles, problem.MaxSource) }

func newForm(wanted, others []problem.Files, limit unit.Bytes) Form {
	f := Form{limit: limit}
	for _, files := range wanted {
		f.ignored = append(f.ignored, files.Input)
		if !slices.Contains(f.Wanted, files.Output) {
			f.Wanted = append(f.Wanted, files.Output)
		}
	}
	for _, files := range others {
		f.ignored = append(f.ignored, files.Input, files.Output)
	}
	return f
}

// List names the first few of some files, for a message.
func List(names []string) string {
	if len(names) > namedInMessage {
		return strings.Join(names[:namedInMessage], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}

// byLowerCase is for matching names as Windows does.
func byLowerCase(names []string) map[string]string {
	index := map[string]string{}
	for _, name := range names {
		index[strings.ToLower(name)] = name
	}
	return index
}

// packer gathers the answers that a form wants.
type packer struct {
	form    Form
	wanted  map[string]string
	ignored map[string]string
	// An answer is in one of these two, by the name that the problem gives it.
	loose  map[string][]byte
	zipped map[string]*zip.File
}

// Pack gives the same bytes for the same files. Some answers may be missing, but a file with a name that the
// problem does not know is refused: it is most likely an answer, which would otherwise score nothing.
func (f Form) Pack(sent []File) ([]byte, error) {
	p := packer{
		form:    f,
		wanted:  byLowerCase(f.Wanted),
		ignored: byLowerCase(f.ignored),
		loose:   map[string][]byte{},
		zipped:  map[string]*zip.File{},
	}
	for _, file := range sent {
		if err := p.add(file); err != nil {
			return nil, err
		}
	}
	if len(p.loose)+len(p.zipped) == 0 {
		return nil, archive.Refuse(i18n.Say("answers.none", "wanted", List(f.Wanted)))
	}
	packed, err := p.write()
	if err != nil {
		return nil, err
	}
	if unit.Bytes(len(packed)) > f.limit {
		return nil, archive.Refuse(i18n.Say("answers.too_large", "limit", f.limit))
	}
	return packed, nil
}

func (p packer) add(file File) error {
	isAnswer := p.wanted[strings.ToLower(file.Name)] != ""
	if archive.IsZip(file.Content) && !isAnswer {
		return p.addZip(file)
	}
	if file.Name == "" {
		if len(p.form.Wanted) != 1 {
			return archive.Refuse(i18n.Say("answers.unnamed", "wanted", List(p.form.Wanted)))
		}
		file.Name = p.form.Wanted[0]
	}
	name, err := p.place(file.Name)
	if err != nil || name == "" {
		return err
	}
	p.loose[name] = file.Content
	return nil
}

func (p packer) addZip(file File) error {
	entries, err := archive.ListZip(file.Name, bytes.NewReader(file.Content), int64(len(file.Content)), maxEntries)
	if err != nil {
		return err
	}
	// Entries can share their bytes, and would then grow as they are copied.
	room := uint64(len(file.Content))
	for _, entry := range entries {
		if archive.IsFolder(entry) {
			continue
		}
		name, err := p.place(entry.Name)
		if err != nil {
			return err
		}
		if name == "" {
			continue
		}
		if entry.CompressedSize64 > room || entry.Mode()&fs.ModeSymlink != 0 {
			return archive.Refuse(i18n.Say("archive.unreadable", "name", name))
		}
		room -= entry.CompressedSize64
		content, err := archive.OpenEntry(entry)
		if err != nil {
			return err
		}
		content.Close()
		p.zipped[name] = entry
	}
	return nil
}

// place returns the name that the problem gives a file, or "" if the file is to be passed over.
func (p packer) place(sentAs string) (string, error) {
	clean, err := archive.Clean(sentAs)
	if err != nil || clean == "" {
		return "", err
	}
	folded := strings.ToLower(path.Base(clean))
	name := p.wanted[folded]
	_, isLoose := p.loose[name]
	switch {
	case name == "" && p.ignored[folded] != "":
		return "", nil
	case name == "":
		return "", archive.Refuse(i18n.Say("answers.unknown_name", "name", clean, "wanted", List(p.form.Wanted)))
	case isLoose || p.zipped[name] != nil:
		return "", archive.Refuse(i18n.Say("answers.twice", "name", name))
	}
	return name, nil
}

// Header is that of a compressed entry. Its time is the earliest that a zip can have, so that packing is repeatable.
func Header(name string) *zip.FileHeader {
	return &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
}

func (p packer) write() ([]byte, error) {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(p.loose)) {
		w, err := out.CreateHeader(Header(name))
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(p.loose[name]); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.zipped)) {
		if err := out.Copy(renamed(p.zipped[name], name)); err != nil {
			return nil, archive.Refuse(i18n.Say("archive.unreadable", "name", name))
		}
	}
	if err := out.Close(); err != nil {
		return nil, err
	}
	return packed.Bytes(), nil
}

// utf8Flag, among an entry's flags, says how its name is encoded.
const utf8Flag = 0x800

// renamed drops what else the entry had to say of itself, which may include another name.
func renamed(entry *zip.File, name string) *zip.File {
	entry.Name = name
	entry.Flags |= utf8Flag
	entry.Extra = nil
	entry.Comment = ""
	return entry
}
