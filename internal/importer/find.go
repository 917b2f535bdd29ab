package importer

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/importer/archive"
	"quarry/internal/result"
)

// MaxProblems bounds one upload.
const MaxProblems = 10_000

func checkProblemCount(count int) error {
	if count > MaxProblems {
		return result.Fault(".", i18n.Say("importer.too_many_problems", "limit", MaxProblems))
	}
	return nil
}

// Found is a problem of an upload that has yet to be converted.
type Found struct {
	// Origin says where in the upload it is, and is the same whenever the same files are sent.
	Origin string
	Format string
	// Name is the other judge's, or that of its folder. It is "" if it has neither.
	Name string
	// Contest is the title of the contest that it is in, or "".
	Contest string
	// IsEmpty means that no format claimed the files, and they have no tests.
	IsEmpty bool

	convert func() (*Draft, error)
}

// Convert makes the problem's package. Its failure says nothing about the upload's other problems.
func (f Found) Convert() (*Draft, error) { return f.convert() }

// Import converts an upload that must hold exactly one problem, perhaps inside a folder or two.
func Import(ctx context.Context, cache *blob.Cache, upload blob.Tree) (*Draft, error) {
	found, err := Find(ctx, cache, upload)
	if err != nil {
		return nil, err
	}
	// Folders such as 1000 and 2000, with nothing but tests, are problems in a bank. Here they are parts of one.
	isMoreThanAFolder := func(f Found) bool { return f.Format != plainData.Name || strings.Contains(f.Origin, ".zip/") }
	if len(found) > 1 && !slices.ContainsFunc(found, isMoreThanAFolder) {
		names := slices.Sorted(maps.Keys(upload))
		return convertPlain(Open(ctx, cache, folderAt(commonFolder(names), upload, names).files), Match{})
	}
	if len(found) > 1 {
		first, last := found[0].Origin, found[len(found)-1].Origin
		return nil, result.Fault(".", i18n.Join(". ",
			i18n.Say("importer.several_problems", "first", first, "second", last), i18n.Say("importer.try_import")))
	}
	return found[0].Convert()
}

// Find lists the problems of an upload. There is always at least one, though it may fail to convert.
func Find(ctx context.Context, cache *blob.Cache, upload blob.Tree) ([]Found, error) {
	found, err := findInFolders(ctx, cache, upload, "")
	if err != nil {
		return nil, err
	}
	if len(found) == 1 && !found[0].IsEmpty {
		return found, nil
	}
	packed, err := findInZips(ctx, cache, upload, found)
	if err != nil {
		return nil, err
	}
	if len(packed) == 0 {
		return found, nil
	}
	return append(slices.DeleteFunc(found, func(f Found) bool { return f.IsEmpty }), packed...), nil
}

// findInFolders puts a prefix, which is "" or ends with a slash, before the origins.
func findInFolders(ctx context.Context, cache *blob.Cache, upload blob.Tree, prefix string) ([]Found, error) {
	var all []Found
	for _, folder := range problemFolders(upload) {
		found, err := detect(prefix+folder.path, Open(ctx, cache, folder.files))
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
		if err := checkProblemCount(len(all)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func detect(folder string, upload *Draft) ([]Found, error) {
	folderName := strings.TrimSuffix(strings.TrimSuffix(folder[len(parentOf(folder)):], "/"), ".zip")
	var found []Found
	for _, importer := range importers {
		matches, err := importer.Detect(upload)
		if err != nil {
			return nil, err
		}
		for _, match := range matches {
			found = append(found, Found{
				Origin:  folder + match.Part,
				Format:  importer.Name,
				Name:    cmp.Or(match.Name, folderName),
				Contest: match.Contest,
				convert: func() (*Draft, error) { return importer.Convert(upload, match) },
				IsEmpty: importer.Name == plainData.Name && len(foldersWithTests(upload.names())) == 0,
			})
		}
		if len(found) > 0 {
			break
		}
	}
	return found, nil
}

// findInZips looks one level deep, in the zips that are no part of a problem. Together they have the limits
// of one upload.
func findInZips(ctx context.Context, cache *blob.Cache, upload blob.Tree, unpacked []Found) ([]Found, error) {
	isProblem := map[string]bool{}
	for _, f := range unpacked {
		isProblem[f.Origin] = !f.IsEmpty
	}
	var all []Found
	collector := archive.NewCollector(cache)
	for _, name := range slices.Sorted(maps.Keys(upload)) {
		if !strings.EqualFold(path.Ext(name), ".zip") || isBeneathAny(name, isProblem) {
			continue
		}
		collector = collector.Next()
		files, err := unpack(ctx, cache, collector, name, upload[name])
		if refusal, ok := errors.AsType[*archive.Error](err); ok {
			all = append(all, unreadable(name, refusal.Message()))
			continue
		}
		if err != nil {
			return nil, err
		}
		found, err := findInFolders(ctx, cache, files, name+"/")
		if err != nil {
			return nil, err
		}
		if found[0].IsEmpty && holdsZip(files) {
			found = []Found{unreadable(name, i18n.Say("importer.zip_too_deep"))}
		}
		all = append(all, slices.DeleteFunc(found, func(f Found) bool { return f.IsEmpty })...)
		if err := checkProblemCount(len(all)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func isBeneathAny(name string, folders map[string]bool) bool {
	for name != "" {
		name = parentOf(name)
		if folders[name] {
			return true
		}
	}
	return false
}

func holdsZip(files blob.Tree) bool {
	for name := range files {
		if strings.EqualFold(path.Ext(name), ".zip") {
			return true
		}
	}
	return false
}

func unpack(
	ctx context.Context, cache *blob.Cache, collector *archive.Collector, name string, id blob.ID,
) (blob.Tree, error) {
	f, err := cache.Open(ctx, id)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if err := collector.AddZip(name, f); err != nil {
		return nil, err
	}
	return collector.Tree()
}

// unreadable stands for the problems of a file that cannot be used.
func unreadable(file string, cause i18n.Message) Found {
	return Found{
		Origin:  file,
		Name:    strings.TrimSuffix(path.Base(file), path.Ext(file)),
		convert: func() (*Draft, error) { return nil, result.Fault(file, cause) },
	}
}
