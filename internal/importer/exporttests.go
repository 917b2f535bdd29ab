package importer

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"quarry/internal/problem"
)

// testSettings is what a test needs its settings file, or its group's, to say.
type testSettings struct {
	name     string
	settings []setting
}

// exportTests replaces the package's tests by the built ones, with generated inputs and answers.
func (e exporter) exportTests() error {
	for _, name := range e.beneath("data") {
		if !survivesExport(name) {
			delete(e.Files, name)
		}
	}
	scoring, err := e.exportScoring()
	if err != nil {
		return err
	}
	sources := map[string]problem.TestSource{}
	for _, source := range slices.Concat(e.pkg.Tests, e.pkg.UnjudgedSamples) {
		sources[source.Name] = source
	}
	byGroup := map[string][]testSettings{}
	for i, test := range slices.Concat(e.built.Tests, e.built.UnjudgedSamples) {
		e.Files["data/"+test.Name+".in"] = test.Input
		e.Files["data/"+test.Name+".ans"] = test.Answer
		if arg := scoring.wrapperArgs[i]; arg != "" {
			test.ValidatorArgs = slices.Concat(test.ValidatorArgs, []string{arg})
		}
		group := scoring.groupOf(test.Name)
		settings := argumentsOf(test, sources[test.Name])
		byGroup[group] = append(byGroup[group], testSettings{name: test.Name, settings: settings})
	}
	for group, tests := range byGroup {
		if err := e.writeArguments(group, tests); err != nil {
			return err
		}
	}
	return nil
}

// survivesExport reports whether a file in data/ is one that the built problem has no counterpart of.
func survivesExport(name string) bool {
	if strings.HasPrefix(name, sampleDir+"/") {
		return slices.Contains([]string{".interaction", ".statement", ".download", ".out"}, path.Ext(name))
	}
	return strings.HasPrefix(name, "data/invalid_") || strings.HasPrefix(name, "data/valid_")
}

// writeArguments puts them in a group's settings if all its tests share them, and otherwise in each test's.
func (e exporter) writeArguments(group string, tests []testSettings) error {
	first := tests[0].settings
	differs := func(test testSettings) bool { return !reflect.DeepEqual(test.settings, first) }
	if !slices.ContainsFunc(tests, differs) {
		return e.setAll(groupFile("data/"+group), first)
	}
	for _, test := range tests {
		if err := e.setAll("data/"+test.name+".yaml", test.settings); err != nil {
			return err
		}
	}
	return nil
}

// argumentsOf returns what a test passes to the submission and to the validators.
func argumentsOf(test problem.Test, source problem.TestSource) []setting {
	var settings []setting
	if len(test.Args) > 0 {
		settings = append(settings, setting{key: "args", value: test.Args})
	}
	// Arguments under the empty name are for every input validator.
	forAll, hasForAll := source.InputArgs[""]
	if len(forAll) > 0 {
		settings = append(settings, setting{key: "input_validator_args", value: forAll})
	} else if !hasForAll && len(source.InputArgs) > 0 {
		settings = append(settings, setting{key: "input_validator_args", value: source.InputArgs})
	}
	if args := slices.Concat(test.ValidatorArgs, test.Compare.Flags()); len(args) > 0 {
		settings = append(settings, setting{key: comparisonKey, value: args})
	}
	return settings
}
