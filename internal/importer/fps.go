package importer

import (
	"path"
	"strings"

	"quarry/internal/base/i18n"
)

const fpsRoot = "<fps"

// fpsExport is the XML in which HUSTOJ exports problems. It is refused.
var fpsExport = Importer{
	Detect:  detectFPS,
	Convert: refuseFPS,
}

func detectFPS(upload *Draft) ([]Match, error) {
	for _, name := range upload.names() {
		if strings.ToLower(path.Ext(name)) != ".xml" {
			continue
		}
		isFPS, err := upload.headContains(upload.Files[name], fpsRoot)
		if err != nil {
			return nil, err
		}
		if isFPS {
			return []Match{{File: name}}, nil
		}
	}
	return nil, nil
}

func refuseFPS(_ *Draft, match Match) (*Draft, error) {
	return nil, refuseFormat(match, i18n.Say("importer.fps_export"))
}
