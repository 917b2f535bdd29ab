package importer

import (
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
)

// otherJudgesData is test data with the settings of a judge that is known only by that file's name. It
// is refused.
var otherJudgesData = Importer{
	Detect:  detectOtherJudges,
	Convert: refuseOtherJudges,
}

var otherJudgesFiles = []string{
	"init.yml",     // DMOJ
	"problem.conf", // UOJ
	"data.yml",     // SYZOJ
	"config.yml",   // Luogu
	"task.yaml",    // CMS
}

func detectOtherJudges(upload *Draft) ([]Match, error) {
	for _, name := range upload.names() {
		if slices.Contains(otherJudgesFiles, strings.ToLower(path.Base(name))) {
			return []Match{{File: name}}, nil
		}
	}
	return nil, nil
}

func refuseOtherJudges(_ *Draft, match Match) (*Draft, error) {
	return nil, refuseFormat(match, i18n.Say("importer.other_judges_settings"))
}
