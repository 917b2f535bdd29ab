package contestant

import (
	"errors"
	"slices"

	"quarry/internal/cli/console"
	"quarry/internal/cli/remote"
	"quarry/internal/importer/archive"
	"quarry/internal/judge/answers"
	"quarry/internal/problem"
	"quarry/internal/web/wire"
)

// answerForm says which files an output-only problem takes, for a submission or else for a run.
func answerForm(p wire.Problem, onlyTry bool) answers.Form {
	facts := &problem.Facts{TestFiles: p.TestFiles, SampleFiles: p.SampleFiles}
	if onlyTry {
		return answers.ForSamples(facts)
	}
	return answers.ForTests(facts)
}

// packAnswers reads a file, a zip or a folder.
func packAnswers(out *console.Console, form answers.Form, path string) ([]byte, error) {
	packed, err := form.PackPath(path)
	if unfit, ok := errors.AsType[*archive.Error](err); ok {
		return nil, remote.Fail("bad_answers", out.Say("error.bad_answers", "Cause", unfit.Message()))
	}
	return packed, err
}

// inputNames are those of an output-only problem's inputs, among its files.
func inputNames(p wire.Problem) (names []string) {
	for _, files := range slices.Concat(p.SampleFiles, p.TestFiles) {
		if name := problem.InputsFolder + files.Input; files.Input != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// printAnswerFiles lists the verdicts that the site has told of.
func printAnswerFiles(out *console.Console, tests []wire.TestResult) {
	if len(tests) == 0 {
		return
	}
	var rows console.Table
	for _, test := range tests {
		rows.Add(console.Word(test.File), verdictCell(out, test.Verdict), console.Word(test.TeamMessage))
	}
	out.PrintTable(rows)
	out.Println()
}
