package importer

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
)

const polygonFile = "problem.xml"

// polygonPackage is what Codeforces' Polygon builds. A contest's package is a folder of them.
var polygonPackage = Importer{
	Name:    "polygon",
	Markers: []string{polygonFile},
	Detect:  detectPolygon,
	Convert: convertPolygon,
}

// polygonProblem is problem.xml. Only what it names is used, since a package keeps unused programs too.
type polygonProblem struct {
	XMLName xml.Name `xml:"problem"`
	URL     string   `xml:"url,attr"`
	Names   []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Judging struct {
		InputFile  string           `xml:"input-file,attr"`
		OutputFile string           `xml:"output-file,attr"`
		RunCount   string           `xml:"run-count,attr"`
		Testsets   []polygonTestset `xml:"testset"`
	} `xml:"judging"`
	Resources []struct {
		Path string `xml:"path,attr"`
		// ForTypes is set on a grader, which is compiled with solutions of those types.
		ForTypes string `xml:"for-types,attr"`
	} `xml:"files>resources>file"`
	Attachments []polygonSource `xml:"files>attachments>file"`
	Executables []polygonSource `xml:"files>executables>executable>source"`
	Checker     struct {
		Name   string        `xml:"name,attr"`
		Source polygonSource `xml:"source"`
	} `xml:"assets>checker"`
	Interactor polygonSource   `xml:"assets>interactor>source"`
	Validators []polygonSource `xml:"assets>validators>validator>source"`
	Solutions  []struct {
		Tag    string        `xml:"tag,attr"`
		Source polygonSource `xml:"source"`
	} `xml:"assets>solutions>solution"`
	Tags []struct {
		Value string `xml:"value,attr"`
	} `xml:"tags>tag"`
}

type polygonSource struct {
	Path string `xml:"path,attr"`
}

func detectPolygon(upload *Draft) ([]Match, error) {
	for _, name := range upload.names() {
		if strings.ToLower(path.Base(name)) != polygonFile {
			continue
		}
		// An FPS export may have any name, this one included.
		isFPS, err := upload.headContains(upload.Files[name], fpsRoot)
		if err != nil {
			return nil, err
		}
		if isFPS {
			continue
		}
		text, err := upload.readTextOrEmpty(upload.Files[name])
		if err != nil {
			return nil, err
		}
		var root struct {
			ShortName string `xml:"short-name,attr"`
		}
		_ = unmarshalXML([]byte(text), &root) // Converting it will say what is wrong.
		return []Match{{File: name, Name: root.ShortName}}, nil
	}
	return nil, nil
}

// unmarshalXML is for text that has been decoded, whatever encoding it declares.
func unmarshalXML(text []byte, into any) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	decoder.Entity = xml.HTMLEntity
	return decoder.Decode(into)
}

// polygonConversion is a conversion with the package's own description of itself.
type polygonConversion struct {
	*conversion
	polygonProblem
	headers blob.Tree // that any of its programs may include
}

func convertPolygon(upload *Draft, match Match) (*Draft, error) {
	c := polygonConversion{conversion: newDataConversion(upload, match.File), headers: blob.Tree{}}
	if !c.decode(c.settingsFile, unmarshalXML, &c.polygonProblem) {
		return c.finish()
	}
	c.sourceURL = c.URL
	for _, tag := range c.Tags {
		c.tags = append(c.tags, tag.Value)
	}
	for _, attachment := range c.Attachments {
		c.attachments[path.Base(attachment.Path)] = c.take(attachment.Path)
	}
	if runs := c.Judging.RunCount; runs != "" && runs != "1" {
		c.refuse("run-count", runs)
	}
	c.files.Input = strings.TrimSuffix(c.Judging.InputFile, "stdin")
	c.files.Output = strings.TrimSuffix(c.Judging.OutputFile, "stdout")
	c.readResources()
	c.readJudgingPrograms()
	c.readStatements()
	c.readTests(c.readSolutions())
	return c.finish()
}

func (c *polygonConversion) readResources() {
	for _, resource := range c.Resources {
		name := path.Base(resource.Path)
		switch {
		case resource.ForTypes != "":
			c.refuse("for-types", name)
		case c.find(resource.Path) == "": // If it is needed, its program will not compile.
		case name == "testlib.h":
			c.programs[name] = c.take(resource.Path)
		case path.Ext(name) == ".h" || path.Ext(name) == ".hpp":
			c.headers[name] = c.take(resource.Path)
		}
	}
}

func (c *polygonConversion) readJudgingPrograms() {
	stock, isStock := strings.CutPrefix(strings.TrimSuffix(c.Checker.Name, ".cpp"), "std::")
	source := c.Checker.Source.Path
	switch {
	case isStock && c.Interactor.Path == "" && (c.find(source) == "" || c.programs["testlib.h"] == ""):
		c.setStockChecker(stock)
	case source == "":
		c.fail(i18n.Say("importer.names_no_checker"))
	default:
		c.setChecker(problem.Testlib, source, c.take(source), c.headers)
	}
	if name := c.Interactor.Path; name != "" {
		c.setInteractor(name, c.take(name), c.headers)
	}
	for i, validator := range c.Validators {
		c.placeProgram(fmt.Sprint("input_validators/validator", i+1), validator.Path, c.take(validator.Path), c.headers)
	}
}

// polygonFolders has the folder of solutions that makes each tag's promise.
var polygonFolders = map[string]string{
	"main":                  "accepted",
	"accepted":              "accepted",
	"wrong-answer":          "wrong_answer",
	"presentation-error":    "wrong_answer",
	"time-limit-exceeded":   "time_limit_exceeded",
	"memory-limit-exceeded": "run_time_error",
	"rejected":              "rejected",
	"failed":                "rejected",

	"time-limit-exceeded-or-accepted":              "maybe_too_slow",
	"time-limit-exceeded-or-memory-limit-exceeded": "brute_force",
}

// readSolutions returns the path in the package of the main one, or "".
func (c *polygonConversion) readSolutions() (main string) {
	for _, solution := range c.Solutions {
		name := solution.Source.Path
		folder, known := polygonFolders[solution.Tag]
		if !known || c.find(name) == "" {
			c.warn(i18n.Say("importer.solution_left_out", "name", name, "tag", solution.Tag))
			continue
		}
		placed := c.addSolution(folder, name, c.take(name))
		if solution.Tag == "main" {
			main = placed
		}
		if folder == "maybe_too_slow" {
			c.programs["submissions/submissions.yaml"] = c.put(folder + ": {permitted: [AC, TLE]}\n")
		}
	}
	return main
}
