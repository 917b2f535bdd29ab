package importer

import (
	"path"
	"strings"

	"quarry/internal/base/i18n"
)

const polygonFile = "problem.xml"

// polygonPackage is what Codeforces' Polygon builds. It is refused.
var polygonPackage = Importer{
	Markers: []string{polygonFile},
	Detect:  detectPolygon,
	Convert: refusePolygon,
}

func detectPolygon(upload *Draft) ([]Match, error) {
	for _, name := range upload.names() {
		if strings.ToLower(path.Base(name)) != polygonFile {
			continue
		}
		text, err := upload.readTextOrEmpty(upload.Files[name])
		if err != nil {
			return nil, err
		}
		// An FPS export may have any name, this one included.
		if !strings.Contains(text, fpsRoot) {
			return []Match{{File: name}}, nil
		}
	}
	return nil, nil
}

func refusePolygon(_ *Draft, match Match) (*Draft, error) {
	return nil, refuseFormat(match, i18n.Say("importer.polygon_package"))
}
