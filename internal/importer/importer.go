// Package importer turns what a setter sends into a problem package, changes packages, and exports
// them. It works on trees of blobs, so renaming a gigabyte of tests costs nothing.
//
// Each format that an upload may be in has an Importer, in a file named for the format, and a line in
// the table importers. Every one converts to an ICPC package, so the engine knows that format alone.
// The files edit*.go change a package as a form or flags ask, and export*.go write it for other judges.
package importer

import (
	"context"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/result"
)

// Importer reads one format. Neither of its functions changes the upload.
type Importer struct {
	// Markers are names of files that this format has at the top of a problem's folder, and nowhere
	// else. They tell where a problem starts among wrapping folders, and among other problems.
	Markers []string
	// Detect lists the problems that an upload has in this format, in their order, or none if it is in
	// another. It should be quick, and leave what is wrong with a problem for Convert to report.
	Detect func(upload *Draft) ([]Match, error)
	// Convert makes a package of one problem. What it cannot honour is a *result.FaultError if that
	// could change a verdict, and otherwise one of the package's warnings.
	Convert func(upload *Draft, match Match) (*Draft, error)
}

// Match is a problem that an Importer has detected.
type Match struct {
	// File is the one that showed the format, if any did.
	File string
	// Part tells apart the problems of a format that holds several. It is "" in other formats.
	Part string
}

// importers are asked in order, and the first that detects anything takes the upload. A format
// therefore comes before those that it could be mistaken for.
var importers = []Importer{
	hydroPackage,
	icpcPackage,
	polygonPackage,
	fpsExport,
	otherJudgesData,
	hydroData,
	icpcPackageWithoutMetadata,
	plainData, // It takes anything, so it is last.
}

// Found is a problem of an upload that has yet to be converted.
type Found struct {
	// Origin says where in the upload it is, and is the same whenever the same files are sent.
	Origin string

	importer Importer
	upload   *Draft
	match    Match
}

// Convert makes the problem's package. Its failure says nothing about the upload's other problems.
func (f Found) Convert() (*Draft, error) {
	return f.importer.Convert(f.upload, f.match)
}

// Find lists the problems of an upload. There is always at least one, though it may fail to convert.
func Find(ctx context.Context, cache *blob.Cache, upload blob.Tree) ([]Found, error) {
	var all []Found
	for _, folder := range problemFolders(upload) {
		found, err := detect(folder.path, Open(ctx, cache, folder.files))
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

func detect(folder string, upload *Draft) ([]Found, error) {
	var found []Found
	for _, importer := range importers {
		matches, err := importer.Detect(upload)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			found = append(found, Found{
				Origin:   folder + match.Part,
				importer: importer,
				upload:   upload,
				match:    match,
			})
		}
		if len(found) > 0 {
			break
		}
	}
	return found, nil
}

// Import converts an upload that must hold exactly one problem, perhaps inside a folder or two.
func Import(ctx context.Context, cache *blob.Cache, upload blob.Tree) (*Draft, error) {
	found, err := Find(ctx, cache, upload)
	if err != nil {
		return nil, err
	}
	if len(found) > 1 {
		first, last := found[0].Origin, found[len(found)-1].Origin
		return nil, result.Fault(".", i18n.Say("importer.several_problems", "first", first, "second", last))
	}
	return found[0].Convert()
}

// refuseFormat is the end of a format that is recognised but not read. Taking its tests for plain data
// would drop its checker and its groups in silence.
func refuseFormat(match Match, format i18n.Message) error {
	return result.Fault(match.File, i18n.Say("importer.foreign_format", "format", format))
}
