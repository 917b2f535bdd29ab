package importer

import (
	"errors"
	"slices"
	"testing"

	"quarry/internal/base/blob"
	"quarry/internal/result"
)

func (b bench) find(upload files) (found []Found, origins []string) {
	b.Helper()
	found, err := Find(b.Context(), b.cache, b.tree(upload))
	if err != nil {
		b.Fatal(err)
	}
	for _, f := range found {
		origins = append(origins, f.Origin)
	}
	return found, origins
}

func TestEachProblemOfAnUploadConvertsOnItsOwn(t *testing.T) {
	found, origins := newBench(t).find(named("set/README set/a/problem.yaml set/a/old/problem.yaml " +
		"set/a-b/problem.xml set/c/domjudge-problem.ini set/c/data/secret/1.in"))
	if want := []string{"set/a-b/", "set/a/", "set/c/"}; !slices.Equal(origins, want) {
		t.Fatalf("got %q, want %q", origins, want)
	}
	if _, err := found[0].Convert(); !errors.As(err, new(*result.FaultError)) {
		t.Errorf("the Polygon package: got %v, want a fault", err)
	}
	for i, want := range map[int][]string{
		1: {"old/problem.yaml", "problem.yaml"},
		2: {"data/secret/1.in", "domjudge-problem.ini", "problem.yaml"},
	} {
		d, err := found[i].Convert()
		if err != nil || !slices.Equal(d.names(), want) {
			t.Errorf("%s: got %v, %v; want %q", origins[i], d, err, want)
		}
	}
}

func TestARegisteredFormatMayHoldManyProblems(t *testing.T) {
	bank := Importer{
		Markers: []string{"bank.txt"},
		Detect: func(upload *Draft) ([]Match, error) {
			if !upload.has("bank.txt") {
				return nil, nil
			}
			return []Match{{File: "bank.txt", Part: "B"}, {File: "bank.txt", Part: "A"}}, nil
		},
		Convert: func(upload *Draft, match Match) (*Draft, error) {
			return upload.newDraft(blob.Tree{metadataFile: upload.Files[match.Part]}), nil
		},
	}
	registered := importers
	importers = slices.Concat([]Importer{bank}, registered)
	t.Cleanup(func() { importers = registered })

	b, upload := newBench(t), named("notes.txt x/bank.txt x/A x/B")
	found, origins := b.find(upload)
	if want := []string{"x/B", "x/A"}; !slices.Equal(origins, want) {
		t.Fatalf("got %q, want %q", origins, want)
	}
	if d, err := found[1].Convert(); err != nil || d.Files[metadataFile] != blob.Sum([]byte("x/A")) {
		t.Errorf("got %v, %v; want the package made of x/A", d, err)
	}
	b.wantFault(upload, Changes{}, "several problems (x/B and x/A)")
}

func TestAPackageMayHoldFilesNamedLikeAnotherJudges(t *testing.T) {
	upload := with(named("data/secret/1.in data/secret/1.ans attachments/config.yml attachments/problem.xml"),
		files{"problem.yaml": ""})
	newBench(t).mustLoad(upload, Changes{})
}
