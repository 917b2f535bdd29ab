package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestATestIsPlainUnlessItReachesSomethingReal(t *testing.T) {
	const helpers = `package p
		func TestMain(m *testing.M) { testenv.Main(m) }
		func even(n int) bool { return n == 0 || odd(n-1) }
		func odd(n int) bool { return n != 0 && even(n-1) }
		type site struct{}
		func (site) begin() { testenv.Services(t) }
		var table = []func(){func() { testenv.Engine(t) }}`
	for _, c := range []struct{ helpers, body, want string }{
		{helpers, `testenv.Check(t, nil)`, "TestIt/"},
		{helpers, `even(4)`, "TestIt/"},
		{helpers, `testenv.NewPlatform(t)`, "/TestIt"},
		{helpers, `exec.Command("true")`, "/TestIt"},
		{helpers, `site{}.begin()`, "/TestIt"},
		{helpers, `table[0]()`, "/TestIt"},
		{`package p; func TestMain(m *testing.M) { exec.LookPath("unshare") }`, ``, "/TestIt"},
	} {
		folder := t.TempDir()
		files := map[string]string{"a_test.go": c.helpers, "b_test.go": "package p; func TestIt() {" + c.body + "}"}
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		plain, demanding, err := sortTests(folder)
		if got := strings.Join(plain, " ") + "/" + strings.Join(demanding, " "); got != c.want || err != nil {
			t.Errorf("%s: got %s and %v, want %s (plain/demanding)", c.body, got, err, c.want)
		}
	}
}
