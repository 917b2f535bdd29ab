package problems_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"quarry/problems"
)

// classics are the problems that read standard input and write standard output.
var classics = []string{"ring", "robbery"}

func TestEverySlugOpensAPackage(t *testing.T) {
	manifests, err := filepath.Glob("*/problem.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, manifest := range manifests {
		want = append(want, filepath.Dir(manifest))
	}
	if got := problems.Slugs(); len(got) == 0 || !slices.Equal(got, want) {
		t.Fatalf("Slugs() = %q, want the folders %q", got, want)
	}
	for _, slug := range want {
		if got := read(t, slug, "problem.yaml"); !strings.Contains(got, "problem_format_version: 2025-09\n") {
			t.Errorf("%s: problem.yaml does not declare version 2025-09:\n%s", slug, got)
		}
	}
}

func TestOpenTakesOnlySlugs(t *testing.T) {
	for _, slug := range []string{"", ".", "..", "absent", "Ring", "ring/", "ring/data", "ring/problem.yaml"} {
		if _, ok := problems.Open(slug); ok {
			t.Errorf("Open(%q) found a package, want none", slug)
		}
	}
}

func TestReferencesAnswerTheSamples(t *testing.T) {
	for _, slug := range classics {
		got := run(t, reference(t, slug), read(t, slug, "data/sample/1.in"))
		if want := read(t, slug, "data/sample/1.ans"); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", slug, got, want)
		}
	}
}

func TestCommittedInputsAreValid(t *testing.T) {
	for _, slug := range classics {
		files, _ := problems.Open(slug)
		names, err := fs.Glob(files, "data/*/*.in")
		if err != nil || len(names) == 0 {
			t.Fatalf("%s: found %d inputs, error %v", slug, len(names), err)
		}
		for _, name := range names {
			if fault := validate(t, slug, read(t, slug, name)); fault != "" {
				t.Errorf("%s/%s: %s", slug, name, fault)
			}
		}
	}
}

var (
	generatorLine = regexp.MustCompile(`(?m)^  - \{name: (\S+), run: (\S+), args: \[(.*)\], seeds: (\d+)\}$`)
	stressLine    = regexp.MustCompile(`(?m)^stress: (\S+)$`)
)

func TestGeneratedInputsAreValidAndRepeatable(t *testing.T) {
	for _, slug := range classics {
		t.Run(slug, func(t *testing.T) {
			programs := map[string]string{}
			check := func(source string, args ...string) {
				if programs[source] == "" {
					programs[source] = build(t, slug, source)
				}
				input := run(t, programs[source], "", args...)
				if fault := validate(t, slug, input); fault != "" {
					t.Errorf("%s %v: %s", source, args, fault)
				}
				if run(t, programs[source], "", args...) != input {
					t.Errorf("%s %v: two runs differ", source, args)
				}
			}

			settings := read(t, slug, "quarry.yaml")
			generators := generatorLine.FindAllStringSubmatch(settings, -1)
			stress := stressLine.FindStringSubmatch(settings)
			if len(generators) == 0 || len(generators) != strings.Count(settings, "run:") || stress == nil {
				t.Fatalf("cannot read every generator in quarry.yaml:\n%s", settings)
			}
			for _, generator := range generators {
				args := strings.Fields(strings.NewReplacer(`"`, "", ",", "").Replace(generator[3]))
				seeds, err := strconv.Atoi(generator[4])
				if err != nil {
					t.Fatal(err)
				}
				for seed := 1; seed <= seeds; seed++ {
					check(generator[2], append(args, strconv.Itoa(seed))...)
				}
			}
			for seed, size := range []string{"1", "1", "2", "3", "10", "50", "1000"} {
				check(stress[1], size, strconv.Itoa(seed))
			}
		})
	}
}

// A badInput is an input and part of the reason a validator must give for refusing it.
type badInput struct{ input, reason string }

func checkRefused(t *testing.T, slug string, inputs []badInput) {
	t.Helper()
	for _, bad := range inputs {
		if got := validate(t, slug, bad.input); !strings.Contains(got, bad.reason) {
			t.Errorf("validating %.60q: got fault %q, want %q", bad.input, got, bad.reason)
		}
	}
}

// validate returns why the problem's validator refuses input, or "" if it accepts it.
func validate(t *testing.T, slug, input string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "python3", "-c", read(t, slug, "input_validators/validate.py"))
	cmd.Stdin = strings.NewReader(input)
	message, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		switch exit.ExitCode() {
		case 42:
			return ""
		case 43:
			return "refused: " + string(message)
		}
	}
	t.Fatalf("%s: validator ended with error %v, want exit 42 or 43\n%s", slug, err, message)
	return ""
}

func read(t *testing.T, slug, name string) string {
	t.Helper()
	files, ok := problems.Open(slug)
	if !ok {
		t.Fatalf("%s is not bundled", slug)
	}
	data, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func reference(t *testing.T, slug string) string {
	t.Helper()
	return build(t, slug, "submissions/accepted/reference.go")
}

// build compiles one of a problem's Go files on its own and returns the program's path.
func build(t *testing.T, slug, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(read(t, slug, name)), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, "go", "", "build", "-C", dir, "-o", "program", "main.go")
	return filepath.Join(dir, "program")
}

func run(t *testing.T, program, input string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, &stderr)
	}
	return string(output)
}

// checkCoverage fails unless each kind of answer came up often enough to have been tested.
func checkCoverage(t *testing.T, seen map[string]int, kinds ...string) {
	t.Helper()
	const enough = 20
	t.Logf("kinds of answer: %v", seen)
	for _, kind := range kinds {
		if seen[kind] < enough {
			t.Errorf("%q came up in %d cases, want at least %d", kind, seen[kind], enough)
		}
	}
}

func abs(n int) int { return max(n, -n) }
