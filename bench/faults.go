package main

import (
	"embed"
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing/fstest"

	"go.yaml.in/yaml/v3"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/result"
)

//go:embed faults
var faultFiles embed.FS

var (
	onlyFaults = flag.String("faults", "", "in the group faults, try only each SET/LANGUAGE/NAME that matches")
	faultsSeed = flag.String("seed", "", "in the group faults, text that gives every puzzle other inputs")
)

// foundShare is the part of a set's faults that the hunt should find in each language.
const foundShare = 0.85

var puzzleLanguages = []string{"go", "cpp", "java", "csharp", "python", "javascript"}

// faultSet is programs that are wrong only behind a computed condition.
type faultSet struct {
	name    string
	Puzzles map[string]struct{ Settings, Secret string }
	Faults  []fault
	built   map[string]*problem.Problem // by name
}

type fault struct {
	Name, Puzzle string
	Programs     map[string]string // by language
}

func readFaults(name string) (faultSet, error) {
	text, err := faultFiles.ReadFile("faults/" + name + ".yaml")
	if err != nil {
		return faultSet{}, err
	}
	set := faultSet{name: name, built: map[string]*problem.Problem{}}
	err = yaml.Unmarshal(text, &set)
	return set, err
}

// faults counts the wrong programs that the hunt refutes. The search is not to be tuned on the last set.
func (b *bench) faults() error {
	wanted, err := regexp.Compile(*onlyFaults)
	if err != nil {
		return err
	}
	for _, name := range []string{"first", "second", "third"} {
		set, err := readFaults(name)
		if err != nil {
			return err
		}
		for _, language := range puzzleLanguages {
			if err := b.scoreFaults(set, language, wanted); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) scoreFaults(set faultSet, language string, wanted *regexp.Regexp) error {
	var tried, found, foundUnguided int
	var missed []string
	for _, f := range set.Faults {
		if !wanted.MatchString(set.name + "/" + language + "/" + f.Name) {
			continue
		}
		if set.built[f.Puzzle] == nil {
			p, err := b.build(set.puzzle(f.Puzzle))
			if err != nil {
				return fmt.Errorf("%s: %w", f.Puzzle, err)
			}
			set.built[f.Puzzle] = p
		}
		guided, unguided, err := b.refute(set.built[f.Puzzle], language, f.Programs[language])
		if err != nil {
			return fmt.Errorf("%s in %s: %w", f.Name, language, err)
		}
		tried++
		if unguided {
			foundUnguided++
		}
		if guided {
			found++
		} else {
			missed = append(missed, f.Name)
		}
	}
	if tried == 0 {
		return nil
	}
	share := float64(found) / float64(tried)
	printRow(fmt.Sprintf("faults found, %s set, %s", set.name, language), fmt.Sprintf("%d of %d", found, tried),
		"without looking inside", fmt.Sprint(foundUnguided), fmt.Sprintf("%.0f%%", 100*share),
		judged(share >= foundShare, "at least %v%%", 100*foundShare))
	if len(missed) > 0 {
		fmt.Println("  not found:", strings.Join(missed, ", "))
	}
	return nil
}

func (s faultSet) puzzle(name string) fstest.MapFS {
	return fstest.MapFS{
		"problem.yaml":                      {Data: []byte("uuid: " + name + *faultsSeed)},
		"quarry.yaml":                       {Data: []byte(s.Puzzles[name].Settings)},
		"submissions/accepted/reference.go": {Data: []byte(s.Puzzles[name].Secret)},
	}
}

// refute reports whether the hunt finds a program wrong, and whether it would without looking inside.
func (b *bench) refute(p *problem.Problem, language, source string) (guided, unguided bool, err error) {
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return false, false, err
	}
	defer slot.Release()
	submission := judge.Submission{Language: language, Source: []byte(source)}
	isRefuted := func(options judge.Options) (bool, error) {
		report, err := slot.JudgeWith(b.ctx, p, submission, options)
		if err == nil && report.Verdict != result.Accepted && report.Verdict != result.WrongAnswer {
			err = fmt.Errorf("got %s: %s", report.Verdict, report.CompileLog)
		}
		return report.Verdict == result.WrongAnswer, err
	}
	guided, err = isRefuted(judge.Options{VerdictOnly: true})
	if err != nil || !guided {
		return false, false, err
	}
	unguided, err = isRefuted(judge.Options{VerdictOnly: true, Unguided: true})
	return true, unguided, err
}
