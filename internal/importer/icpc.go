package importer

import (
	"html"
	"slices"
	"strings"
)

const (
	domjudgeFile  = "domjudge-problem.ini"
	timeLimitFile = ".timelimit"
)

// icpcPackage is Quarry's own format, in any version, so there is next to nothing to convert.
var icpcPackage = Importer{
	Name:    "icpc",
	Markers: []string{metadataFile},
	Detect:  detectICPC,
	Convert: keepPackage,
}

// icpcPackageWithoutMetadata is a legacy package that has no problem.yaml, as DOMjudge allows.
var icpcPackageWithoutMetadata = Importer{
	Name:    "icpc",
	Markers: []string{domjudgeFile},
	Detect:  detectICPCWithoutMetadata,
	Convert: addEmptyMetadata,
}

func detectICPC(upload *Draft) ([]Match, error) {
	if !upload.has(metadataFile) {
		return nil, nil
	}
	return []Match{{File: metadataFile}}, nil
}

func keepPackage(upload *Draft, _ Match) (*Draft, error) {
	d := upload.newDraft(upload.Files)
	if err := d.fileRootStatement(); err != nil {
		return nil, err
	}
	return d, nil
}

// fileRootStatement is for DOMjudge's exports, which have the statement at the top.
func (d *Draft) fileRootStatement() error {
	if d.hasFolder("statement") || d.hasFolder("problem_statement") {
		return nil
	}
	d.move("problem.pdf", "problem_statement/problem.pdf")
	c := newConversion(d, "problem.html")
	var text string
	switch {
	case d.has("problem.html"):
		text = c.markdownFromHTML(c.text("problem.html"))
	case d.has("problem.txt"):
		text = "<pre>\n" + html.EscapeString(c.text("problem.txt")) + "</pre>\n"
	}
	d.Warnings = slices.Concat(d.Warnings, c.faults, c.warnings.Findings())
	if c.err != nil || text == "" {
		return c.err
	}
	for name, id := range c.images {
		d.Files["problem_statement/"+name] = id
	}
	return d.write("problem_statement/problem."+guessLanguage(text)+".md", text)
}

// detectICPCWithoutMetadata wants more than the folder of secret tests, which plain data may have too.
func detectICPCWithoutMetadata(upload *Draft) ([]Match, error) {
	hasSettings := upload.has(domjudgeFile) || upload.has(timeLimitFile)
	packageFolders := []string{"submissions", "problem_statement", "output_validators"}
	hasFolders := slices.ContainsFunc(packageFolders, upload.hasFolder)
	if upload.hasFolder(secretDir) && (hasSettings || hasFolders) {
		return []Match{{}}, nil
	}
	return nil, nil
}

// addEmptyMetadata is enough, since every key of the legacy format is optional.
func addEmptyMetadata(upload *Draft, match Match) (*Draft, error) {
	d, err := keepPackage(upload, match)
	if err != nil {
		return nil, err
	}
	if err := d.write(metadataFile, ""); err != nil {
		return nil, err
	}
	return d, nil
}

// isLegacy tells the format's version from the content of problem.yaml.
func isLegacy(metadata map[string]any) bool {
	version, _ := metadata["problem_format_version"].(string)
	return version == "" || strings.HasPrefix(version, "legacy")
}
