package importer

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/safeyaml"
)

// contestIndex is a file that lists a contest's problems, by the names of their folders.
type contestIndex struct {
	file  string
	title string
	names []string
}

// followContest puts the problems of a contest first, in its order. One that the contest lists and the upload
// lacks is refused, as is an index that cannot be read.
func (b *Bank) followContest(upload *Draft) error {
	c := newConversion(upload, "")
	index := c.readContestIndex(commonFolder(upload.names()))
	if c.err != nil {
		return c.err
	}
	if err := checkProblemCount(len(index.names)); err != nil {
		return err
	}
	byName := map[string]int{}
	for i, f := range slices.Backward(b.found) {
		byName[strings.TrimSuffix(path.Base(f.Origin), ".zip")] = i
	}
	var listed []Found
	isListed := map[string]bool{} // by origin
	for _, name := range index.names {
		f := unreadable(index.file, i18n.Say("importer.listed_problem_missing", "name", name))
		f.Name = name
		if i, has := byName[name]; has {
			f = b.found[i]
			delete(byName, name)
		}
		f.Contest = cmp.Or(index.title, b.options.Name)
		listed = append(listed, f)
		isListed[f.Origin] = true
	}
	unlisted := slices.DeleteFunc(b.found, func(f Found) bool { return isListed[f.Origin] })
	b.found = slices.Concat(listed, unlisted)
	for _, fault := range c.faults {
		b.found = append(b.found, unreadable(fault.File, fault.Message))
	}
	for _, f := range b.found {
		b.Contest = cmp.Or(b.Contest, f.Contest)
	}
	return checkProblemCount(len(b.found))
}

// readContestIndex has no names if the folder is no contest's.
func (c *conversion) readContestIndex(dir string) contestIndex {
	switch {
	case c.upload.has(dir+"contest.xml") && c.upload.hasFolder(dir+"problems"):
		return c.readPolygonContest(dir + "contest.xml")
	case c.upload.has(dir + "problems.yaml"):
		return c.readICPCContest(dir)
	default:
		return contestIndex{}
	}
}

func (c *conversion) readPolygonContest(file string) contestIndex {
	var given struct {
		Names []struct {
			Value string `xml:"value,attr"`
		} `xml:"names>name"`
		Problems []struct {
			URL string `xml:"url,attr"`
		} `xml:"problems>problem"`
	}
	index := contestIndex{file: file}
	if !c.decode(file, unmarshalXML, &given) {
		return index
	}
	for _, name := range given.Names {
		index.title = cmp.Or(index.title, name.Value)
	}
	for _, p := range given.Problems {
		index.names = append(index.names, path.Base(p.URL))
	}
	return index
}

// readICPCContest reads the two files that DOMjudge and BAPCtools keep beside a contest's packages.
func (c *conversion) readICPCContest(dir string) contestIndex {
	var problems []struct{ ID string }
	index := contestIndex{file: dir + "problems.yaml"}
	if !c.decode(index.file, safeyaml.Unmarshal, &problems) {
		return index
	}
	for _, p := range problems {
		index.names = append(index.names, p.ID)
	}
	var contest struct{ Name, Title string }
	if file := dir + "contest.yaml"; c.upload.has(file) && c.decode(file, safeyaml.Unmarshal, &contest) {
		index.title = cmp.Or(contest.Name, contest.Title)
	}
	return index
}
