// Command check runs the tests that need no service, sandbox or root. Its arguments go to `go test`.
//
// It keeps no list of them. A test is left out if it starts another program or uses the real parts
// in package testenv, whether by itself or through helpers in its package's test files. The
// sandbox's own tests are left out too. `make test` does not use this command, and runs them all.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "check:", err)
		os.Exit(1)
	}
}

func run(flags []string) error {
	folders, err := testedFolders()
	if err != nil {
		return err
	}
	var chosen, leftOut []string
	for _, folder := range folders {
		plain, demanding, err := sortTests(folder)
		if err != nil {
			return err
		}
		if len(plain) > 0 {
			chosen = append(chosen, folder)
			leftOut = append(leftOut, demanding...)
		}
	}
	skip := "-skip=^(" + strings.Join(leftOut, "|") + ")$"
	test := exec.Command("go", slices.Concat([]string{"test", skip}, flags, chosen)...)
	test.Stdout = os.Stdout
	test.Stderr = os.Stderr
	return test.Run()
}

func testedFolders() ([]string, error) {
	list := exec.Command("go", "list", "-f", "{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}", "./...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("list the packages: %w", err)
	}
	folders := strings.Split(strings.TrimSpace(string(out)), "\n")
	return slices.DeleteFunc(folders, func(folder string) bool { return filepath.Base(folder) == "sandbox" }), nil
}
