package verify_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/judge/answers"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

const outputOnly = "problem_format_version: 2025-09\nname: Twice\nuuid: x\ntype: [scoring, submit-answer]\nlimits: {output: 0.01}"

// sendAnswers takes pairs of a name and a text.
func sendAnswers(t *testing.T, form answers.Form, pairs ...string) judge.Submission {
	t.Helper()
	var sent []answers.File
	for i := 0; i < len(pairs); i += 2 {
		sent = append(sent, answers.File{Name: pairs[i], Content: []byte(pairs[i+1])})
	}
	return judge.Submission{Language: answers.Language, Source: testenv.Must(form.Pack(sent))(t)}
}

func TestAnswerFilesAreCheckedAndScored(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	in, notice := soundBeforeAndAfterExport(t, slot, files{
		"problem.yaml": outputOnly, "statement/problem.en.md": "Double it.",
		"data/sample/1.in": "5", "data/sample/1.ans": "10",
		"data/secret/a/test_group.yaml": "max_score: 40\nscore_aggregation: sum",
		"data/secret/a/1.in":            "1", "data/secret/a/1.ans": "2", "data/secret/a/2.in": "1", "data/secret/a/2.ans": "2",
		"data/secret/b/test_group.yaml": "max_score: 60",
		"data/secret/b/1.in":            "1", "data/secret/b/1.ans": "2", "data/secret/b/3.in": "0", "data/secret/b/3.ans": "零分",
		"submissions/accepted/all/1.out": "2", "submissions/accepted/all/2.out": "2", "submissions/accepted/all/3.out": "零分",
		"submissions/accepted/maker.py":  "print(2 * int(input()) or '零分')",
		"submissions/wrong_answer/1.out": "2",
	})
	wantText(t, notice, "answer files")
	wantText(t, fmt.Sprint(in.TestFiles, in.SampleFiles), "[{1.in 1.out} {2.in 2.out} {3.in 3.out}] [{sample-1.in sample-1.out}]")
	offered := testenv.Must(answers.Open([]byte(testenv.Must(slot.Data.Text(t.Context(), in.Statement.Files["inputs.zip"]))(t))))(t)
	wantText(t, fmt.Sprint(testenv.Must(offered.Texts(100))(t)), "map[1.in:1\n 2.in:1\n 3.in:0\n sample-1.in:5\n]")

	form := answers.ForTests(&in.Facts)
	damaged := sendAnswers(t, form, "1.out", "2")
	damaged.Source[bytes.Index(damaged.Source, []byte("PK\x07\x08"))+4]++ // its checksum
	for want, submission := range map[string]judge.Submission{
		"accepted 100 3 ": sendAnswers(t, form, "1.out", "\ufeff2\r\n", "2.out", "\xff\xfe2\x00", "3.out", "\xc1\xe3\xb7\xd6"),
		// Tests 1 and 2 are alike, and each needs its own file.
		"wrong_answer 80 0 These files were not sent, and count as wrong: 2.out.": sendAnswers(t, form, "1.out", "2", "3.out", "零分"),
		"wrong_answer 20 0 ":                           sendAnswers(t, form, "1.out", "3", "2.out", "2", "3.out", "零分"),
		"output_limit 40 0 ":                           sendAnswers(t, form, "1.out", "2", "2.out", "2", "3.out", strings.Repeat(" ", 20_000)),
		"compile_error 0 0 This problem takes answer":  {Language: "python", Source: []byte(doubles)},
		"compile_error 0 0 1.out cannot be unpacked: ": damaged,
	} {
		report := testenv.Must(slot.Judge(t.Context(), in.Problem, submission))(t)
		if got := fmt.Sprint(report.Verdict, " ", report.Score, " ", report.Rating, " ", report.Advice); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}

	// Even if the others reach it, a run looks only at the samples' answers.
	all := sendAnswers(t, answers.ForTests(&problem.Facts{TestFiles: slices.Concat(in.TestFiles, in.SampleFiles)}), "1.out", "2", "sample-1.out", "11")
	tried := testenv.Must(slot.TryOut(t.Context(), in.Problem, all, nil))(t).Tests
	if len(tried) != 1 || tried[0].Verdict != result.WrongAnswer || tried[0].Output != "11\n" || tried[0].Expected != "10\n" {
		t.Errorf("got %+v", tried)
	}
}

func TestACheckerGivesAnAnswerPartOfItsScore(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	in, _ := soundBeforeAndAfterExport(t, slot, files{
		"problem.yaml": outputOnly, "quarry.yaml": "test_files: {secret/hidden: {output: tour.txt}}",
		"output_validator/v.py": "import sys\nn = int(input())\nopen(sys.argv[3] + 'score_multiplier.txt', 'w').write(str(n / 10))\nexit(42)",
		"data/secret/hidden.in": "secret", "data/secret/hidden.ans": "-", "submissions/accepted/best/tour.txt": "10",
	})
	if in.OffersInputs() {
		t.Error("an input with no name is offered")
	}
	for text, want := range map[string]string{"7": "wrong_answer 70", "breaks the checker": "judge_error 0"} {
		report := testenv.Must(slot.Judge(t.Context(), in.Problem, sendAnswers(t, answers.ForTests(&in.Facts), "", text)))(t)
		wantText(t, fmt.Sprint(report.Verdict, " ", report.Score), want)
	}
}

func TestTheFilesOfAnOutputOnlyProblemHaveOneMeaningEach(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	tests := files{"data/secret/a/1.in": "1", "data/secret/a/1.ans": "2", "data/secret/b/1.in": "2", "data/secret/b/1.ans": "4"}
	build := func(kind, settings string) (*problem.Problem, error) {
		tests["problem.yaml"], tests["quarry.yaml"] = "type: "+kind, settings
		p, _, err := testenv.Build(t, slot, testenv.Files(tests))
		return p, err
	}
	wantText(t, fmt.Sprint(testenv.Must(build("submit-answer", "weight: 1"))(t).TestFiles), "[{a-1.in a-1.out} {b-1.in b-1.out}]")
	for want, c := range map[string][2]string{
		"two different files named b-1.in": {"submit-answer", "test_files: {secret/a/1: {input: B-1.in, output: x}}"},
		`not "../x"`:                       {"submit-answer", "test_files: {secret/a/1: {output: ../x}}"},
		"secret/1, which is no test":       {"submit-answer", "test_files: {secret/1: {output: x}}"},
		"whose type is submit-answer":      {"pass-fail", "test_files: {secret/a/1: {output: x}}"},
		"takes no program":                 {"submit-answer", "files: {input: x}"},
		"cannot be interactive":            {"[submit-answer, multi-pass]", "weight: 1"},
	} {
		_, err := build(c[0], c[1])
		wantText(t, fmt.Sprint(err), want)
	}
}
