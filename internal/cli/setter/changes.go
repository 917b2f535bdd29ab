package setter

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/importer"
)

// changeFlags change a package as the fields of the site's upload form do. Both maps are keyed by the field's name.
type changeFlags struct {
	settings map[string]*string
	files    map[string]*[]string
}

var changeHelp = map[string]string{
	"title":              "the problem's name",
	"time_limit":         "CPU `SECONDS` per test",
	"memory_limit":       "`MIB` of memory",
	"weight":             "`POINTS` per star",
	"float_tolerance":    "how far a number may be off, as in 1e-6",
	"statement_language": "the `TAG` of --statement, such as zh (default: guessed)",
	"groups":             "scored groups by test number, as in '30:1-5 70:6-10:1', where the second needs the first",
	"remove":             "tests, files or folders to take out, separated by commas",
	"tests":              "a `FILE`, folder or archive of tests to add or replace",
	"samples":            "the same for samples: a `FILE`, folder or archive",
	"solver":             "the Go `FILE` that writes the answers",
	"statement":          "a Markdown, LaTeX or PDF `FILE`, or an image for it",
	"checker":            "a testlib checker's `FILE`",
	"interactor":         "a testlib interactor's `FILE`",
	"testlib":            "the `FILE` testlib.h",
}

func addChangeFlags(c *cobra.Command) changeFlags {
	f := changeFlags{settings: map[string]*string{}, files: map[string]*[]string{}}
	for _, field := range importer.SettingNames {
		flag := strings.ReplaceAll(field, "_", "-")
		f.settings[field] = c.Flags().String(flag, "", changeHelp[field])
	}
	for _, field := range importer.FileNames {
		f.files[field] = c.Flags().StringArray(field, nil, changeHelp[field])
	}
	return f
}

// paths lists a field's files. Unless one is given, testlib.h is the one beside the checker or the interactor.
func (f changeFlags) paths(field string) []string {
	given := *f.files[field]
	if field != "testlib" || len(given) > 0 {
		return given
	}
	for _, program := range slices.Concat(*f.files["checker"], *f.files["interactor"]) {
		header := filepath.Join(filepath.Dir(program), "testlib.h")
		if _, err := os.Stat(header); err == nil {
			return []string{header}
		}
	}
	return nil
}
