package importer

import (
	"quarry/internal/base/i18n"
	"quarry/internal/result"
)

// otherJudgesData is that of DMOJ and CMS, which is refused. Taking its tests for plain data would drop its
// checker and its groups in silence.
var otherJudgesData = Importer{
	Name:        "unsupported",
	DataMarkers: []string{"init.yml", "task.yaml"},
	Detect:      detectByName("init.yml", "task.yaml"),
	Convert:     refuseOtherJudges,
}

func refuseOtherJudges(_ *Draft, match Match) (*Draft, error) {
	format := i18n.Say("importer.dmoj_or_cms")
	return nil, result.Fault(match.File, i18n.Say("importer.foreign_format", "format", format))
}
