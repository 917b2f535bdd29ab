package importer

import "quarry/internal/problem"

// CheckTestCount refuses a package of too many tests, so that its files need not be stored and a worker need not be
// waited for. It leaves any other package for its build to check.
func (d *Draft) CheckTestCount() error {
	tests := 0
	for name := range d.Files {
		if _, ending := problem.TestOfFile(name); ending == ".in" {
			tests++
		}
	}
	if tests <= maxConvertedTests {
		return nil
	}
	_, err := d.load() // which knows the files that are passed over
	return err
}
