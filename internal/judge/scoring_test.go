package judge_test

import (
	"fmt"
	"strings"
	"testing"

	"quarry/internal/result"
	"quarry/internal/testenv"
)

// groupedTests has the sample s and the secret tests a/1, a/2, b/3, b/4 and b/5. Each one's input
// and answer is the last character of its name.
func groupedTests() files {
	tests := files{"data/secret/1.in": "", "data/secret/1.ans": ""}
	for name := range strings.FieldsSeq("sample/s secret/a/1 secret/a/2 secret/b/3 secret/b/4 secret/b/5") {
		tests["data/"+name+".in"], tests["data/"+name+".ans"] = name[len(name)-1:], name[len(name)-1:]
	}
	return tests
}

// failing is wrong on some tests, and crashes on others.
func failing(wrong, crashes string) string {
	return fmt.Sprintf("x = input(); assert x not in %q; print(x not in %q and x)", crashes, wrong)
}

func scores(r result.Report) string {
	text := fmt.Sprintf("%s %v/%v after %d:", r.Verdict, r.Score, r.MaxScore, len(r.Tests))
	for _, g := range r.Groups {
		text += fmt.Sprintf(" %s %v/%v", strings.TrimPrefix(g.Name, "secret/"), g.Score, g.MaxScore)
	}
	return text + r.Error.String()
}

func TestGroupsAreScoredInBothSchemes(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	current := func(a, b string) files {
		return files{"problem.yaml": currentFormat + "type: scoring", "data/secret/a/test_group.yaml": a, "data/secret/b/test_group.yaml": b}
	}
	legacy := func(root, a, b string) files {
		return files{"problem.yaml": "type: scoring", "data/testdata.yaml": root, "data/secret/a/testdata.yaml": a, "data/secret/b/testdata.yaml": b}
	}
	validated := func(f files) files { f["output_validator/v.py"] = obedient; return f }
	const subtask = "on_reject: break\ngrader_flags: min\naccept_score: "
	for _, c := range []struct {
		settings files
		want     map[string]string // by program
	}{
		{current("max_score: 42", "max_score: 58\nscore_aggregation: sum"), map[string]string{
			failing("", ""):   "accepted 100/100 after 6: a 42/42 b 58/58",
			failing("s", ""):  "accepted 100/100 after 6: a 42/42 b 58/58",
			failing("4", "1"): "runtime_error 38.666667/100 after 5: a 0/42 b 38.666667/58",
		}},
		{current("max_score: 30\nrequire_pass: sample", "max_score: 70\nrequire_pass: secret/a"), map[string]string{
			failing("s", ""): "wrong_answer 0/100 after 1: a 0/30 b 0/70",
			failing("2", ""): "wrong_answer 0/100 after 3: a 0/30 b 0/70",
			failing("3", ""): "wrong_answer 30/100 after 4: a 30/30 b 0/70",
		}},
		{files{"problem.yaml": currentFormat + "type: scoring"}, map[string]string{failing("14", ""): "wrong_answer 60/100 after 6: secret 60/100"}},
		{validated(current("max_score: 40\nscore_aggregation: min", "max_score: 60\nscore_aggregation: sum")), map[string]string{
			telling("exit(42)"): "accepted 100/100 after 6: a 40/40 b 60/60",
			telling("write('score_multiplier', '0.' + open(given).read().replace('s', '0')); exit(42)"): "wrong_answer 28/100 after 6: a 4/40 b 24/60",
			telling("write('score', 15); exit(42)"):                                                     "wrong_answer 60/100 after 6: a 15/40 b 45/60",
			telling("write('score', 21); exit(42)"):                                                     "judge_error 0/0 after 4:output_validator: on test secret/b/3 it gave a score that is negative, or more than the test is worth",
		}},
		{validated(current("max_score: 40", "max_score: 60")), map[string]string{
			// A score on a sample is ignored, even with a refusal.
			telling("s = 's' in open(given).read(); s and write('score', 1); exit(42 + s)"): "accepted 100/100 after 6: a 40/40 b 60/60",
			telling("write('score', 1); exit(42)"):                                          "judge_error 0/0 after 2:output_validator: on test secret/a/1 it gave a score, but the group is pass-fail",
		}},
		{legacy("on_reject: continue\ngrader_flags: ignore_sample accept_if_any_accepted", subtask+"30", subtask+"70"), map[string]string{
			failing("s", ""): "accepted 100/100 after 6: a 30/30 b 70/70",
			failing("1", ""): "wrong_answer 70/100 after 5: a 0/30 b 70/70",
		}},
		// A whole that its grader rejects has no score.
		{legacy("on_reject: continue\ngrader_flags: ignore_sample", subtask+"30", subtask+"70"), map[string]string{
			failing("s", ""): "accepted 100/100 after 6: a 30/30 b 70/70",
			failing("1", ""): "wrong_answer 0/100 after 5: a 0/30 b 0/70",
		}},
		{legacy("", "", ""), map[string]string{failing("4", ""): "wrong_answer 0/6 after 5: sample 0/1 a 0/2 b 0/3"}},
		{legacy("grader_flags: always_accept", "", ""), map[string]string{failing("4", ""): "wrong_answer 4/6 after 5: sample 1/1 a 2/2 b 1/3"}},
		{legacy("on_reject: continue\ngrader_flags: ignore_sample always_accept", "grader_flags: max\naccept_score: 5", "grader_flags: avg\naccept_score: 9\nreject_score: 3"),
			map[string]string{failing("13", ""): "wrong_answer 12/14 after 6: a 5/5 b 7/9"}},
		{validated(files{"problem.yaml": "type: scoring\nvalidation: custom score", "data/testdata.yaml": "grader_flags: ignore_sample"}), map[string]string{
			telling("write('score', 2.5); exit(42)"): "accepted 12.5/0 after 6: a 5/0 b 7.5/0",
		}},
	} {
		p := buildPackage(t, slot, groupedTests(), c.settings)
		for source, want := range c.want {
			if got := scores(judgePython(t, slot, p, source)); got != want {
				t.Errorf("%q on %q:\ngot  %s\nwant %s", source, c.settings, got, want)
			}
		}
	}
}

func TestALegacyGraderChoosesTheVerdictOfTheWhole(t *testing.T) {
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	for flags, want := range map[string]result.Verdict{
		"worst_error": result.RuntimeError, "first_error": result.WrongAnswer, "always_accept": result.Accepted, "accept_if_any_accepted": result.Accepted,
	} {
		p := buildPackage(t, slot, groupedTests(), files{"problem.yaml": "type: scoring", "data/testdata.yaml": "on_reject: continue\ngrader_flags: " + flags})
		if r := judgePython(t, slot, p, failing("1", "4")); r.Graded != want || r.Verdict != result.WrongAnswer {
			t.Errorf("%s: got %s, and %s for the contestant; want %s and wrong_answer", flags, r.Graded, r.Verdict, want)
		}
	}
}
