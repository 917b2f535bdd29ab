package importer

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"quarry/internal/base/i18n"
)

const hydroConfigFile = "config.yaml"

// hydroPackage is a problem that Hydro has exported. It has a problem.yaml, as an ICPC package does. It
// is refused.
var hydroPackage = Importer{
	Markers: []string{metadataFile},
	Detect:  detectHydroPackage,
	Convert: refuseHydroPackage,
}

// hydroData is test data whose config.yaml says how to judge. It is refused. If that file sets only
// limits, the upload is plain data.
var hydroData = Importer{
	Detect:  detectHydroData,
	Convert: refuseHydroData,
}

func detectHydroPackage(upload *Draft) ([]Match, error) {
	if upload.has(metadataFile) && upload.hasFolder("testdata") && !upload.hasFolder("data") {
		return []Match{{File: metadataFile}}, nil
	}
	return nil, nil
}

func refuseHydroPackage(_ *Draft, match Match) (*Draft, error) {
	return nil, refuseFormat(match, i18n.Say("importer.hydro_package"))
}

func detectHydroData(upload *Draft) ([]Match, error) {
	for _, name := range upload.names() {
		if strings.ToLower(path.Base(name)) != hydroConfigFile {
			continue
		}
		config, err := upload.readTextOrEmpty(upload.Files[name])
		if err != nil {
			return nil, err
		}
		if hydroJudgingKey(config) != "" {
			return []Match{{File: name}}, nil
		}
	}
	return nil, nil
}

func refuseHydroData(upload *Draft, match Match) (*Draft, error) {
	config, err := upload.readTextOrEmpty(upload.Files[match.File])
	if err != nil {
		return nil, err
	}
	return nil, refuseFormat(match, i18n.Say("importer.hydro_data", "key", hydroJudgingKey(config)))
}

var hydroJudging = regexp.MustCompile(`(?m)^\s*"?` +
	`(checker|checker_type|interactor|manager|subtasks|cases|filename|type|multi_pass|\w+_extra_files)` +
	`"?\s*:\s*(?:"?(\w+))?`)

// hydroJudgingKey returns the first key that changes how tests are judged, or "".
func hydroJudgingKey(config string) string {
	for _, match := range hydroJudging.FindAllStringSubmatch(config, -1) {
		key, value := match[1], match[2]
		if value != "default" {
			return key
		}
	}
	return ""
}

var hydroLimit = regexp.MustCompile(`(?mi)^(time|memory):\s*"?([\d.]+)\s*(ms|s|k|m|g|)`)

// hydroLimits returns the limits in a config.yaml as settings of problem.yaml.
func hydroLimits(config string) []setting {
	var limits []setting
	for _, match := range hydroLimit.FindAllStringSubmatch(config, -1) {
		key, suffix := strings.ToLower(match[1]), strings.ToLower(match[3])
		var amount float64
		if _, err := fmt.Sscan(match[2], &amount); err != nil {
			continue
		}
		if key == "time" {
			limits = append(limits, setting{key: "limits.time_limit", value: hydroSeconds(amount, suffix)})
		} else {
			limits = append(limits, setting{key: "limits.memory", value: hydroMiB(amount, suffix)})
		}
	}
	return limits
}

func hydroSeconds(amount float64, suffix string) float64 {
	if suffix == "s" {
		return amount
	}
	return amount / 1000
}

func hydroMiB(amount float64, suffix string) int {
	switch suffix {
	case "k":
		return int(amount / 1024)
	case "g":
		return int(amount * 1024)
	}
	return int(amount)
}
