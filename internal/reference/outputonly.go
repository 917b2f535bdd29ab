package reference

import (
	"archive/zip"
	"context"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/judge/answers"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// addTestFiles names the files of an output-only problem's tests, and offers its inputs for download.
func (b *builder) addTestFiles(ctx context.Context) error {
	if !b.OutputOnly {
		return nil
	}
	b.built.SampleFiles = nameFiles(b.built.UnjudgedSamples)
	b.built.TestFiles = nameFiles(b.built.Tests)
	tests := slices.Concat(b.built.UnjudgedSamples, b.built.Tests)
	if err := checkFileNames(tests); err != nil {
		return err
	}
	inputs := blob.Tree{}
	for _, test := range tests {
		if test.Files.Input != "" {
			inputs[test.Files.Input] = test.Input
		}
	}
	return b.offerInputs(ctx, inputs)
}

// nameFiles gives the tests that have no files STEM.in and STEM.out, and lists the files of all. The stem is the
// test's own name, so one that is in several groups is answered once. Where that would give different inputs one
// name, it is the whole path.
func nameFiles(tests []problem.Test) (listed []problem.Files) {
	inputs := map[string]blob.ID{}
	namesClash := false
	for _, test := range tests {
		name := strings.ToLower(path.Base(test.Name))
		if earlier, seen := inputs[name]; seen && earlier != test.Input {
			namesClash = true
		}
		inputs[name] = test.Input
	}
	for i, test := range tests {
		stem := path.Base(test.Name)
		if namesClash || test.Sample {
			stem = strings.ReplaceAll(strings.TrimPrefix(test.Name, "secret/"), "/", "-")
		}
		if !test.Files.Any() {
			tests[i].Files = problem.Files{Input: stem + ".in", Output: stem + ".out"}
		}
		if !slices.Contains(listed, tests[i].Files) {
			listed = append(listed, tests[i].Files)
		}
	}
	return listed
}

// checkFileNames makes sure that a name means one thing, even on a disk that ignores letter case.
func checkFileNames(tests []problem.Test) error {
	type meaning struct {
		name     string
		input    blob.ID // or "" for an output, which several tests may look at
		isSample bool
	}
	meanings := map[string]meaning{}
	for _, test := range tests {
		input := meaning{name: test.Files.Input, input: test.Input}
		output := meaning{name: test.Files.Output, isSample: test.Sample}
		for _, m := range []meaning{input, output} {
			folded := strings.ToLower(m.name)
			if earlier, seen := meanings[folded]; seen && earlier != m && m.name != "" {
				return result.Fault("data/"+test.Name+".in", i18n.Say("reference.file_name_taken", "name", m.name))
			}
			meanings[folded] = m
		}
	}
	return nil
}

func (b *builder) offerInputs(ctx context.Context, inputs blob.Tree) error {
	if len(inputs) == 0 {
		return nil
	}
	all, err := b.slot.Data.Put(func(w io.Writer) error { return b.zipInputs(ctx, w, inputs) })
	if err != nil {
		return err
	}
	files := b.built.Statement.Files
	files[problem.InputsArchive] = all
	for name, id := range inputs {
		files[problem.InputsFolder+name] = id
	}
	return nil
}

func (b *builder) zipInputs(ctx context.Context, w io.Writer, inputs blob.Tree) error {
	out := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		entry, err := out.CreateHeader(answers.Header(name))
		if err != nil {
			return err
		}
		if err := b.slot.Data.Copy(ctx, inputs[name], entry); err != nil {
			return err
		}
	}
	return out.Close()
}
