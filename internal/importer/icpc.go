package importer

import (
	"slices"
	"strings"
)

const (
	domjudgeFile  = "domjudge-problem.ini"
	timeLimitFile = ".timelimit"
)

// icpcPackage is Quarry's own format, in any version, so there is nothing to convert.
var icpcPackage = Importer{
	Markers: []string{metadataFile},
	Detect:  detectICPC,
	Convert: keepPackage,
}

// icpcPackageWithoutMetadata is a legacy package that has no problem.yaml, as DOMjudge allows.
var icpcPackageWithoutMetadata = Importer{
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
	return upload.newDraft(upload.Files), nil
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
func addEmptyMetadata(upload *Draft, _ Match) (*Draft, error) {
	d := upload.newDraft(upload.Files)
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
