package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/base/blob"
	"quarry/internal/importer"
	"quarry/internal/importer/archive"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/problems"
)

// changeFlags are the flags that change a package as a setter's form does.
type changeFlags struct {
	settings map[string]*string
	files    map[string]*[]string
}

var changeHelp = map[string]string{
	"title": "the problem's name", "time_limit": "CPU `SECONDS` per test", "memory_limit": "`MIB` of memory", "weight": "`POINTS` per star",
	"float_tolerance": "how far a number may be off, as in 1e-6", "statement_language": "the `TAG` of --statement, such as zh (default: guessed)",
	"groups": "scored groups by test number, as in '30:1-5 70:6-10:1', where the second needs the first",
	"remove": "tests, files or folders to take out, separated by commas",
	"tests":  "a `FILE`, folder or archive of tests to add or replace", "samples": "the same for samples: a `FILE`, folder or archive",
	"solver": "the Go `FILE` that writes the answers", "statement": "a Markdown, LaTeX or PDF `FILE`, or an image for it",
	"checker": "a testlib checker's `FILE`", "interactor": "a testlib interactor's `FILE`", "testlib": "the `FILE` testlib.h",
}

func addChangeFlags(c *cobra.Command) changeFlags {
	f := changeFlags{map[string]*string{}, map[string]*[]string{}}
	for _, name := range importer.SettingNames {
		f.settings[name] = c.Flags().String(strings.ReplaceAll(name, "_", "-"), "", changeHelp[name])
	}
	for _, name := range importer.FileNames {
		f.files[name] = c.Flags().StringArray(name, nil, changeHelp[name])
	}
	return f
}

// paths lists a field's files. A checker brings the testlib.h beside it.
func (f changeFlags) paths(field string) []string {
	if field != "testlib" || len(*f.files[field]) > 0 {
		return *f.files[field]
	}
	for _, program := range append(*f.files["checker"], *f.files["interactor"]...) {
		header := filepath.Join(filepath.Dir(program), "testlib.h")
		if _, err := os.Stat(header); err == nil {
			return []string{header}
		}
	}
	return nil
}

func (f changeFlags) read(cache *blob.Cache) (c importer.Changes, err error) {
	c = importer.Changes{Settings: map[string]string{}, Files: map[string]blob.Tree{}}
	for name, value := range f.settings {
		c.Settings[name] = *value
	}
	for _, field := range importer.FileNames {
		if paths := f.paths(field); len(paths) > 0 {
			c.Files[field], err = collect(cache, paths...)
			if refusal, ok := errors.AsType[*archive.Error](err); ok {
				return c, result.FaultTempProse("--"+field, "%v", refusal)
			} else if err != nil {
				return c, fmt.Errorf("--%s: %w", field, err)
			}
		}
	}
	return c, nil
}

// collect reads folders, archives and files into one tree.
func collect(cache *blob.Cache, paths ...string) (blob.Tree, error) {
	collector := archive.NewCollector(cache)
	for _, path := range paths {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		if info, statErr := f.Stat(); statErr == nil && info.IsDir() {
			err = collector.AddFolder(path)
		} else {
			err = collector.AddAny(filepath.Base(path), f)
		}
		if err := errors.Join(err, f.Close()); err != nil {
			return nil, err
		}
	}
	return collector.Tree()
}

// loadPackage takes a bundled problem's slug, unless a folder of that name holds a package.
func loadPackage(ctx context.Context, cache *blob.Cache, name string, changes importer.Changes) (*problem.Package, error) {
	var tree blob.Tree
	bundled, isBundled := problems.Open(name)
	_, err := os.Stat(name + "/problem.yaml")
	if isBundled && err != nil {
		tree, err = cache.PutFS(bundled)
	} else if _, err = os.Stat(name); err != nil {
		return nil, fmt.Errorf("%q is neither a package (%w) nor a bundled problem (%s)", name, errors.Unwrap(err), strings.Join(problems.Slugs(), ", "))
	} else {
		tree, err = collect(cache, name)
	}
	if refusal, ok := errors.AsType[*archive.Error](err); ok {
		return nil, result.FaultTempProse(name, "%v", refusal)
	} else if err != nil {
		return nil, err
	}
	draft, err := importer.Import(ctx, cache, tree)
	if err == nil {
		err = draft.Apply(changes, slugOf(name))
	}
	if err != nil {
		return nil, err
	}
	pkg, err := problem.Load(cache.FS(ctx, draft.Files))
	if err == nil {
		pkg.Warnings = append(draft.Warnings, pkg.Warnings...)
	}
	return pkg, err
}

// slugOf is a file's or a folder's name, without extensions.
func slugOf(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	slug, _, _ := strings.Cut(filepath.Base(path), ".")
	return strings.ToLower(slug)
}
