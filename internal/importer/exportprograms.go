package importer

import (
	"cmp"
	_ "embed" // for the wrapper
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

const (
	validatorDir       = "output_validator"
	legacyValidatorDir = "output_validators"

	scriptHeader = "#!/bin/sh\nset -e\n"

	// runTestlibValidator turns testlib's exit status, which is 0 for valid input, into the format's.
	runTestlibValidator = `if "$(dirname "$0")/program" "$@" || [ $? = 42 ]; then exit 42; fi
exit 43
`
	acceptAnyInput = `# The format asks for an input validator, and this package came with none.
raise SystemExit(42)
`
)

// wrapper decides as package judge does, and the tests of exports hold the two to the same results.
//
//go:embed wrapper.py
var wrapper string

// IsScript reports whether an exported file must be executable.
func IsScript(name string) bool { return path.Base(name) == "build" || path.Base(name) == "run" }

func (e exporter) exportInputValidators() error {
	for _, source := range e.pkg.InputValidators {
		if err := e.wrapInputValidator(source); err != nil {
			return err
		}
	}
	e.move("input_format_validators", "input_validators")
	if len(e.pkg.InputValidators) == 0 {
		return e.write("input_validators/accept_any.py", acceptAnyInput)
	}
	return nil
}

// wrapInputValidator turns one that uses testlib into a folder of the same name, with the header and
// with scripts to build and run it. It leaves others as they are.
func (e exporter) wrapInputValidator(source problem.Source) error {
	files, err := e.pkg.ReadProgram(source)
	if err != nil {
		return err
	}
	if !files.UsesTestlib() || files.Text["build"] != "" || files.Text["run"] != "" {
		return nil
	}
	e.remove(source.Path)
	// Other judges would take a header that lies among the validators for one of them.
	e.move(path.Join(path.Dir(source.Path), "testlib.h"), "testlib.h")
	commands, err := e.writeProgram(source.Path, source, files)
	if err != nil {
		return err
	}
	if err := e.write(source.Path+"/build", scriptHeader+commands.build); err != nil {
		return err
	}
	return e.write(source.Path+"/run", scriptHeader+runTestlibValidator)
}

func (e exporter) exportOutputValidator() error {
	validators := cmp.Or(e.pkg.Interactor, e.pkg.Checker)
	switch {
	case validators == nil && e.pkg.Comparison == "":
		return nil
	case validators == nil || validators.Protocol.IsForeign():
		return e.writeWrapper()
	case len(validators.Sources) > 1:
		return result.Fault(legacyValidatorDir, i18n.Say("importer.export_room_for_one"))
	}
	return e.moveOutputValidator(validators.Sources[0].Path)
}

// moveOutputValidator takes a file or a folder, and the headers that lie beside it.
func (e exporter) moveOutputValidator(from string) error {
	var headers []string
	for _, name := range e.beneath(path.Dir(from)) {
		if path.Ext(name) == ".h" && path.Dir(name) == path.Dir(from) {
			headers = append(headers, name)
		}
	}
	if e.has(from) {
		e.move(from, validatorDir+"/"+path.Base(from))
	} else {
		e.move(from, validatorDir)
	}
	for _, header := range headers {
		e.move(header, validatorDir+"/"+path.Base(header))
	}
	e.remove(legacyValidatorDir)
	isGo := func(name string) bool { return path.Ext(name) == ".go" }
	if slices.ContainsFunc(e.beneath(validatorDir), isGo) && !e.has(validatorDir+"/build") {
		return e.write(validatorDir+"/build", scriptHeader+"go build -o run ./*.go\n")
	}
	return nil
}

// writeWrapper gives other judges an output validator that calls the programs which quarry.yaml names, or
// compares as that says. Quarry goes on reading quarry.yaml.
func (e exporter) writeWrapper() error {
	e.remove(validatorDir)
	e.remove(legacyValidatorDir)
	settings := map[string]any{"scale": e.pkg.Scale, "transcript": e.pkg.Transcript, "comparison": e.pkg.Comparison}
	var build strings.Builder
	programs := []struct {
		role       string
		validators *problem.Validators
	}{
		{role: "checker", validators: e.pkg.Checker},
		{role: "interactor", validators: e.pkg.Interactor},
	}
	for _, program := range programs {
		if program.validators == nil {
			continue
		}
		commands, err := e.copyForWrapper(program.role, program.validators.Sources[0])
		if err != nil {
			return err
		}
		fmt.Fprintf(&build, "cd %s\n%scd ..\n", program.role, commands.build)
		settings[program.role] = commands.runFrom(program.role)
		settings[program.role+"_protocol"] = program.validators.Protocol
	}
	settingsJSON, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	if err := e.write(problem.WrapperSettings, string(settingsJSON)+"\n"); err != nil {
		return err
	}
	if err := e.write(validatorDir+"/build", scriptHeader+build.String()); err != nil {
		return err
	}
	return e.write(validatorDir+"/run", wrapper)
}

// copyForWrapper copies a checker or an interactor into the wrapper's folder.
func (e exporter) copyForWrapper(role string, source problem.Source) (programCommands, error) {
	files, err := e.pkg.ReadProgram(source)
	if err != nil {
		return programCommands{}, err
	}
	dir := validatorDir + "/" + role
	commands, err := e.writeProgram(dir, source, files)
	if err != nil {
		return programCommands{}, err
	}
	// If the original lay where the wrapper goes, it is gone, and Quarry must use the copy too.
	if len(e.filesAt(source.Path)) == 0 {
		if err := e.set(quarryFile, role, dir); err != nil {
			return programCommands{}, err
		}
	}
	return commands, nil
}

// programCommands says how another judge builds and runs a program in its folder.
type programCommands struct {
	build       string // lines of shell
	interpreter string // "" if the file runs by itself
	file        string
}

// runFrom is the command that runs the program from outside its folder.
func (c programCommands) runFrom(dir string) []string {
	if c.interpreter == "" {
		return []string{path.Join(dir, c.file)}
	}
	return []string{c.interpreter, path.Join(dir, c.file)}
}

// writeProgram copies a program to a folder, under names that are safe in a shell's command.
func (e exporter) writeProgram(dir string, source problem.Source, files problem.ProgramFiles) (programCommands, error) {
	byExtension := map[string][]string{}
	for i, name := range slices.Sorted(maps.Keys(files.Text)) {
		safe := name
		if !problem.IsPlain(name) {
			safe = fmt.Sprint("source", i, path.Ext(name))
		}
		if err := e.write(path.Join(dir, safe), files.Text[name]); err != nil {
			return programCommands{}, err
		}
		ext := strings.ToLower(path.Ext(name))
		byExtension[ext] = append(byExtension[ext], safe)
	}
	for name, content := range files.Data {
		if err := e.write(path.Join(dir, name), string(content)); err != nil {
			return programCommands{}, err
		}
	}
	commands, ok := commandsFor(files, byExtension)
	if !ok {
		return programCommands{}, result.Fault(source.Path, i18n.Say("importer.export_unportable_language"))
	}
	return commands, nil
}

// commandsFor reports false for a language that other judges cannot be relied on to have.
func commandsFor(files problem.ProgramFiles, byExtension map[string][]string) (programCommands, bool) {
	cpp := slices.Concat(byExtension[".cpp"], byExtension[".cc"], byExtension[".cxx"], byExtension[".c++"])
	switch {
	case files.Text["build"] != "":
		return programCommands{build: "./build\n", file: "run"}, true
	case files.Text["run"] != "":
		return programCommands{file: "run"}, true
	case len(cpp) > 0:
		// The second command is for a compiler that is too old for C++20.
		const compile = "c++ -std=gnu++20 -O2 -o program %[1]s || c++ -O2 -o program %[1]s\n"
		return programCommands{build: fmt.Sprintf(compile, strings.Join(cpp, " ")), file: "program"}, true
	case len(byExtension[".c"]) > 0:
		build := "cc -O2 -o program " + strings.Join(byExtension[".c"], " ") + " -lm\n"
		return programCommands{build: build, file: "program"}, true
	case len(byExtension[".py"]) == 1:
		return programCommands{interpreter: "python3", file: byExtension[".py"][0]}, true
	}
	return programCommands{}, false
}
