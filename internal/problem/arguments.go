package problem

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"quarry/internal/judge/compare"
)

const maxArguments = 4096

// WrapperArg begins an argument that an export adds for its wrapper of testlib programs, and not for them.
const WrapperArg = "quarry:"

// readArguments takes each sort from the test's own settings, or else the nearest group's.
func (l *loader) readArguments(t *TestSource, commonFlags []string) {
	with := func(has func(*groupSettings) bool) *groupSettings { return l.nearest("data/"+t.Name, true, has) }
	t.Args = with(func(s *groupSettings) bool { return s.Args != nil }).Args
	l.readInputArguments(t, with(func(s *groupSettings) bool { return s.InputArgs != nil || s.InputFlags != nil }))

	s := with(func(s *groupSettings) bool { return s.OutputArgs != nil || s.OutputFlags != nil })
	file := cmp.Or(s.file, metadataFile)
	args := slices.Concat(commonFlags, l.readLegacyOutputFlags(t, s), s.OutputArgs)
	if text := fmt.Sprint(args, t.Args, t.InputArgs); len(text) > maxArguments || strings.Contains(text, "\x00") {
		l.faultOnce(file, "a test's arguments must be text of at most %d bytes", maxArguments)
	}
	if l.Checker.useTestlib() || l.Interactor.useTestlib() {
		args = slices.DeleteFunc(args, func(arg string) bool { return strings.HasPrefix(arg, WrapperArg) })
	}
	switch {
	case l.Checker.useTestlib():
		t.ValidatorArgs = args
		// Plain test data comes with case_sensitive, whether or not it has a checker.
		if own, _ := compare.SplitFlags(args); len(own) > 0 && !slices.Equal(own, []string{"case_sensitive"}) {
			l.warn(file, "a testlib checker is not given %q, which is for comparing without one", strings.Join(own, " "))
		}
	case l.Interactor.useTestlib():
		own, others := compare.SplitFlags(args)
		l.readComparison(t, file, own)
		if len(others) > 0 {
			l.warn(file, "a testlib interactor takes no arguments, so %q is ignored", strings.Join(others, " "))
		}
	case l.Checker != nil || l.Interactor != nil:
		t.ValidatorArgs = args
	default:
		l.readComparison(t, file, args)
	}
}

func (l *loader) readComparison(t *TestSource, file string, flags []string) {
	var err error
	if t.Compare, err = compare.ParseFlags(flags, l.Legacy); err != nil {
		l.faultOnce(file, "%v", err)
	}
}

func (l *loader) readInputArguments(t *TestSource, s *groupSettings) {
	t.InputArgs = map[string]words{}
	maps.Copy(t.InputArgs, s.InputFlags)
	maps.Copy(t.InputArgs, s.InputArgs)
	for _, name := range slices.Sorted(maps.Keys(t.InputArgs)) {
		if name != "" && !slices.ContainsFunc(l.InputValidators, func(v Source) bool { return v.IsCalled(name) }) {
			l.warn(s.file, "there is no validator named %.60q to give these arguments to", name)
		}
	}
}

// readLegacyOutputFlags reads output_validator_flags, which may also choose one validator by its name.
func (l *loader) readLegacyOutputFlags(t *TestSource, s *groupSettings) []string {
	var validators []Source
	if own := cmp.Or(l.Checker, l.Interactor); own != nil {
		validators = own.Sources
	}
	choose := func(name string) bool {
		i := slices.IndexFunc(validators, func(v Source) bool { return v.IsCalled(name) })
		if i >= 0 && len(validators) > 1 {
			t.Validator = validators[i].Path
		}
		return i >= 0
	}
	if len(s.OutputFlags) > 1 {
		l.faultOnce(s.file, "output_validator_flags must be words, or a map of name and flags")
		return nil
	}
	for name, args := range s.OutputFlags {
		switch {
		case name == "" && len(args) == 1 && len(validators) > 1 && choose(args[0]):
			return nil
		case name != "" && !choose(name):
			l.faultOnce(s.file, "there is no validator named %.60q to give these arguments to", name)
		}
		return args
	}
	return nil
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
