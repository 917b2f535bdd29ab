package problem

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/judge/compare"
)

// maxArguments bounds the bytes of a test's or a generator's arguments.
const maxArguments = 4096

// WrapperArg begins an argument that is meant for the wrapper which an export puts around a foreign
// checker or interactor. The program itself is not given it.
const WrapperArg = "quarry:"

// WrapperSettings is a file of that wrapper, by which it is known.
const WrapperSettings = "output_validator/wrapper.json"

// readArguments takes each kind of arguments from the test's own settings, or else the nearest group's.
func (l *loader) readArguments(t *TestSource, commonFlags []string) {
	t.Args = l.nearestToTest(t, func(s *groupSettings) bool { return s.Args != nil }).Args

	input := l.nearestToTest(t, func(s *groupSettings) bool { return s.InputArgs != nil || s.InputFlags != nil })
	l.readInputArguments(t, input)

	output := l.nearestToTest(t, func(s *groupSettings) bool { return s.OutputArgs != nil || s.OutputFlags != nil })
	file := cmp.Or(output.file, metadataFile)
	outputArgs := slices.Concat(commonFlags, l.readLegacyOutputFlags(t, output), output.OutputArgs)
	if !isTextWithin(fmt.Sprint(outputArgs, t.Args, t.InputArgs), maxArguments) {
		l.faults.AddOnce(file, i18n.Say("problem.bad_test_arguments", "limit", maxArguments))
	}
	l.assignOutputArguments(t, file, outputArgs)
}

// isTextWithin reports whether a value has at most so many bytes, and no NUL.
func isTextWithin(value string, limit int) bool {
	return len(value) <= limit && !strings.Contains(value, "\x00")
}

// assignOutputArguments gives them to whatever decides on the output: a validator or the comparer.
func (l *loader) assignOutputArguments(t *TestSource, file string, args []string) {
	if l.Checker.areForeign() || l.Interactor.areForeign() {
		args = slices.DeleteFunc(args, func(arg string) bool { return strings.HasPrefix(arg, WrapperArg) })
	}
	switch {
	case l.Checker.useTestlib():
		t.ValidatorArgs = args
		forComparer, _ := compare.SplitFlags(args)
		// Plain test data comes with case_sensitive, whether or not it has a checker.
		if len(forComparer) > 0 && !slices.Equal(forComparer, []string{"case_sensitive"}) {
			ignored := strings.Join(forComparer, " ")
			l.warnings.Add(file, i18n.Say("problem.flag_not_for_testlib_checker", "flag", ignored))
		}
	case l.Checker.areForeign():
		l.assignForeignArguments(t, file, args)
	case l.Interactor.useTestlib():
		forComparer, others := compare.SplitFlags(args)
		l.readComparison(t, file, forComparer)
		if len(others) > 0 {
			ignored := strings.Join(others, " ")
			l.warnings.Add(file, i18n.Say("problem.flag_not_for_testlib_interactor", "flag", ignored))
		}
	case l.Checker != nil || l.Interactor != nil:
		t.ValidatorArgs = args
	default:
		l.readComparison(t, file, args)
	}
}

// assignForeignArguments is for the checkers of other judges. Only Lemon's takes an argument, the full score.
func (l *loader) assignForeignArguments(t *TestSource, file string, args []string) {
	args = slices.DeleteFunc(args, func(arg string) bool { return arg == "case_sensitive" }) // as plain data has
	if len(args) == 0 {
		return
	}
	if l.Checker.Protocol != Lemon {
		l.warnings.Add(file, i18n.Say("problem.arguments_not_for_protocol", "protocol", l.Checker.Protocol))
		return
	}
	if full, err := strconv.Atoi(args[0]); err != nil || full < 1 || len(args) > 1 {
		l.faults.AddOnce(file, i18n.Say("problem.bad_lemon_arguments", "value", strings.Join(args, " ")))
		return
	}
	t.ValidatorArgs = args
}

func (l *loader) readComparison(t *TestSource, file string, flags []string) {
	options, err := compare.ParseFlags(flags, l.Legacy)
	if err != nil {
		l.faults.AddOnce(file, i18n.MessageOf(err))
		return
	}
	if l.Comparison != "" {
		if options.SpaceSensitive || options.Absolute != nil || options.Relative != nil {
			l.faults.AddOnce(file, i18n.Say("problem.flags_with_comparison", "comparison", l.Comparison))
		}
		options = compare.Options{CaseSensitive: true, Layout: l.Comparison}
	}
	t.Compare = options
}

func (l *loader) readInputArguments(t *TestSource, s *groupSettings) {
	t.InputArgs = map[string]words{}
	maps.Copy(t.InputArgs, s.InputFlags)
	maps.Copy(t.InputArgs, s.InputArgs)
	for _, name := range slices.Sorted(maps.Keys(t.InputArgs)) {
		if _, found := findByName(l.InputValidators, name); name != "" && !found {
			l.warnings.Add(s.file, i18n.Say("problem.arguments_for_unknown_validator", "name", name))
		}
	}
}

// readLegacyOutputFlags reads output_validator_flags, which may also choose one validator by its name.
func (l *loader) readLegacyOutputFlags(t *TestSource, s *groupSettings) []string {
	if len(s.OutputFlags) == 0 {
		return nil
	}
	if len(s.OutputFlags) > 1 {
		l.faults.AddOnce(s.file, i18n.Say("problem.bad_output_validator_flags"))
		return nil
	}
	var validators []Source
	if own := cmp.Or(l.Checker, l.Interactor); own != nil {
		validators = own.Sources
	}
	name := slices.Collect(maps.Keys(s.OutputFlags))[0]
	args := s.OutputFlags[name]

	// Where there are several validators, a lone word may be the name of one and not a flag.
	if name == "" && len(args) == 1 && len(validators) > 1 {
		if chosen, ok := findByName(validators, args[0]); ok {
			t.Validator = chosen.Path
			return nil
		}
	}
	if name == "" {
		return args
	}
	chosen, ok := findByName(validators, name)
	if !ok {
		l.faults.AddOnce(s.file, i18n.Say("problem.arguments_for_unknown_validator", "name", name))
	} else if len(validators) > 1 {
		t.Validator = chosen.Path
	}
	return args
}

func findByName(programs []Source, name string) (Source, bool) {
	for _, program := range programs {
		if program.IsCalled(name) {
			return program, true
		}
	}
	return Source{}, false
}

// InputArguments is what an input validator is given for the test: its own arguments, and then the submission's.
func (t TestSource) InputArguments(validator Source) []string {
	args := slices.Clone(t.InputArgs[""])
	for _, name := range slices.Sorted(maps.Keys(t.InputArgs)) {
		if name != "" && validator.IsCalled(name) {
			args = append(args, t.InputArgs[name]...)
		}
	}
	return append(args, t.Args...)
}
