package importer

import (
	"fmt"
	"strings"

	"quarry/internal/problem"
)

// Edit is what the editor does to a package in one step. What is empty or nil is left as it is. The package need
// not be sound before or after.
type Edit struct {
	Settings Settings
	Puzzle   *PuzzleEdit
	// Remove has the paths of files and folders, and Write has texts by their paths.
	Remove  []string
	Write   map[string]string
	Send    *SentFiles
	Program *NewProgram
	// Groups and Generators replace all that there were.
	Groups     *[]Group
	Generators *[]Generator
	Tests      TestEdits
}

// Edit returns the names of the tests, or else the paths of the files, for which it has chosen a place.
func (d *Draft) Edit(edit Edit) (made []string, err error) {
	before := d.newDraft(d.Files)
	if edit.Puzzle != nil { // It comes first, since it names the parameters as they have been until now.
		if err := d.editPuzzle(*edit.Puzzle); err != nil {
			return nil, err
		}
	}
	files, err := d.editFiles(edit)
	if err != nil {
		return nil, err
	}
	if err := d.editSettings(edit.Settings); err != nil {
		return nil, err
	}
	if edit.Groups != nil {
		if err := d.editGroups(*edit.Groups); err != nil {
			return nil, err
		}
	}
	if edit.Generators != nil {
		if err := d.editGenerators(*edit.Generators); err != nil {
			return nil, err
		}
	}
	tests, err := d.editTests(edit.Tests)
	if err != nil {
		return nil, err
	}
	if err := d.checkTree(); err != nil {
		return nil, err
	}
	return append(tests, files...), d.followSignature(before)
}

func (d *Draft) editFiles(edit Edit) (made []string, err error) {
	if err := d.removePaths(edit.Remove); err != nil {
		return nil, err
	}
	if err := d.writeTexts(edit.Write); err != nil {
		return nil, err
	}
	if edit.Send != nil {
		if made, err = d.putSent(*edit.Send); err != nil {
			return nil, err
		}
	}
	if err := d.checkTree(); err != nil { // What follows reads the package, which must be a tree for that.
		return nil, err
	}
	if edit.Program == nil {
		return made, nil
	}
	file, err := d.addNewProgram(*edit.Program)
	if err != nil {
		return nil, err
	}
	return append(made, file), nil
}

const blankMetadata = `problem_format_version: 2025-09
uuid: %s
limits:
  time_limit: 1
  memory: 256
`

// Begin fills an empty draft with the least that a problem of a kind has.
func (d *Draft) Begin(kind problem.Kind, title string) error {
	if err := d.write(metadataFile, fmt.Sprintf(blankMetadata, NewUUID())); err != nil {
		return err
	}
	title = strings.TrimSpace(title)
	if err := d.editSettings(Settings{TitleField + guessLanguage(title): title}); err != nil {
		return err
	}
	if kind == problem.Classic {
		return d.setComparison([]string{"case_sensitive"})
	}
	if err := d.set(quarryFile, "puzzle.probes", true); err != nil {
		return err
	}
	_, err := d.Edit(Edit{Write: map[string]string{referencePath: starter("secret", ".go")}})
	return err
}
