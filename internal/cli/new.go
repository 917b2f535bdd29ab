package cli

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/importer"
)

//go:embed scaffolds
var scaffolds embed.FS

func newCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "new FOLDER", Short: "Start a problem package that verifies as it stands", Args: cobra.ExactArgs(1),
		Example: "  quarry new two-sum\n  quarry new mystery --puzzle",
	}
	puzzle := c.Flags().Bool("puzzle", false, "make a puzzle, and not a classic problem")
	c.RunE = func(c *cobra.Command, args []string) error {
		dir, kind := args[0], "classic"
		if *puzzle {
			kind = "puzzle"
		}
		if entries, _ := os.ReadDir(dir); len(entries) > 0 {
			return fmt.Errorf("%s is not empty", dir)
		}
		files, err := fs.Sub(scaffolds, "scaffolds/"+kind)
		if err != nil {
			return err
		}
		metadata, err := fs.ReadFile(files, "problem.yaml")
		filled := strings.NewReplacer("NAME", strconv.Quote(slugOf(dir)), "UUID", importer.NewUUID()).Replace(string(metadata))
		if err := errors.Join(err, os.CopyFS(dir, files)); err != nil {
			return err
		}
		fmt.Fprintf(c.OutOrStdout(), "Edit the files in %s, and check them with: quarry verify %[1]s\n", dir)
		return os.WriteFile(filepath.Join(dir, "problem.yaml"), []byte(filled), 0o644)
	}
	return c
}
