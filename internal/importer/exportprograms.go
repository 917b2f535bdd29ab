package importer

import (
	"cmp"
	_ "embed" // for the wrapper
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/problem"
)

const script = "#!/bin/sh\nset -e\n"

// wrapper decides as package judge does, and the tests of exports hold the two to the same results.
//
//go:embed wrapper.py
var wrapper string

// IsScript reports whether an exported file must be executable.
func IsScript(name string) bool { return path.Base(name) == "build" || path.Base(name) == "run" }

func (d *Draft) exportValidators(pkg *problem.Package) {
	for _, source := range pkg.InputValidators {
		d.wrapInputValidator(pkg, source)
	}
	d.move("input_format_validators", "input_validators")
	if len(pkg.InputValidators) == 0 {
		d.write("input_validators/accept_any.py",
			"# The format asks for an input validator, and this package came with none.\nraise SystemExit(42)\n")
	}
	switch own := cmp.Or(pkg.Interactor, pkg.Checker); {
	case own == nil:
	case own.Protocol == problem.Testlib:
		d.wrapTestlib(pkg)
	case len(own.Sources) > 1:
		d.faultf("output_validators", "version 2025-09 has room for one only, so the package cannot be exported")
	default:
		d.moveOutputValidator(own.Sources[0].Path)
	}
}

func (d *Draft) moveOutputValidator(from string) {
	to := "output_validator"
	if d.has(from) {
		to += "/" + path.Base(from)
	}
	headers := slices.DeleteFunc(d.beneath(path.Dir(from)), func(name string) bool {
		return path.Ext(name) != ".h" || path.Dir(name) != path.Dir(from)
	})
	d.move(from, to)
	for _, header := range headers {
		d.move(header, "output_validator/"+path.Base(header))
	}
	d.move("output_validators", "")
	isGo := func(name string) bool { return path.Ext(name) == ".go" }
	if slices.ContainsFunc(d.beneath("output_validator"), isGo) && !d.has("output_validator/build") {
		d.write("output_validator/build", script+"go build -o run ./*.go\n")
	}
}

// wrapInputValidator makes a testlib one a folder of the same name, which has its header and exits with 42.
func (d *Draft) wrapInputValidator(pkg *problem.Package, source problem.Source) {
	files, err := pkg.ReadProgram(source)
	d.fail(err)
	if !files.UsesTestlib() || files.Text["build"] != "" || files.Text["run"] != "" {
		return
	}
	d.move(source.Path, "")
	d.move(path.Join(path.Dir(source.Path), "testlib.h"), "testlib.h") // other judges would take it for a validator
	build, _ := d.writeProgram(source.Path, source, files)
	d.write(source.Path+"/build", script+build)
	d.write(source.Path+"/run", script+`if "$(dirname "$0")/program" "$@" || [ $? = 42 ]; then exit 42; fi`+"\nexit 43\n")
}

// wrapTestlib gives other judges an output validator that calls the testlib programs. Quarry goes
// on using those that quarry.yaml names.
func (d *Draft) wrapTestlib(pkg *problem.Package) {
	settings := map[string]any{"scale": pkg.Scale, "transcript": pkg.Transcript}
	var build strings.Builder
	programs := map[string]*problem.Validators{"interactor": pkg.Interactor, "checker": pkg.Checker}
	maps.DeleteFunc(programs, func(_ string, v *problem.Validators) bool { return v == nil })
	d.move("output_validator", "")
	d.move("output_validators", "")
	for _, role := range slices.Sorted(maps.Keys(programs)) {
		source := programs[role].Sources[0]
		files, err := pkg.ReadProgram(source)
		d.fail(err)
		commands, run := d.writeProgram("output_validator/"+role, source, files)
		fmt.Fprintf(&build, "cd %s\n%scd ..\n", role, commands)
		run[len(run)-1] = path.Join(role, run[len(run)-1])
		settings[role] = run
		if !d.has(source.Path) && len(d.beneath(source.Path)) == 0 { // it lay where the wrapper goes
			d.set("quarry.yaml", role, "output_validator/"+role)
		}
	}
	text, err := json.Marshal(settings)
	d.fail(err)
	d.write("output_validator/wrapper.json", string(text)+"\n")
	d.write("output_validator/build", script+build.String())
	d.write("output_validator/run", wrapper)
}

// writeProgram copies a program to a folder. It returns the shell's commands that build it there, and
// the command that runs it, whose last word is a file of that folder.
func (d *Draft) writeProgram(dir string, source problem.Source, files problem.ProgramFiles) (build string, run []string) {
	byExtension := map[string][]string{}
	for i, name := range slices.Sorted(maps.Keys(files.Text)) {
		plain := name
		if !problem.IsPlain(name) {
			plain = fmt.Sprint("source", i, path.Ext(name))
		}
		d.write(path.Join(dir, plain), files.Text[name])
		extension := strings.ToLower(path.Ext(name))
		byExtension[extension] = append(byExtension[extension], plain)
	}
	for name, content := range files.Data {
		id, err := d.cache.Put(func(w io.Writer) error { _, err := w.Write(content); return err })
		d.fail(err)
		d.Files[path.Join(dir, name)] = id
	}
	cpp := strings.Join(slices.Concat(byExtension[".cpp"], byExtension[".cc"], byExtension[".cxx"], byExtension[".c++"]), " ")
	switch {
	case files.Text["build"] != "":
		return "./build\n", []string{"run"}
	case files.Text["run"] != "":
		return "", []string{"run"}
	case cpp != "":
		return fmt.Sprintf("c++ -std=gnu++20 -O2 -o program %[1]s || c++ -O2 -o program %[1]s\n", cpp), []string{"program"}
	case byExtension[".c"] != nil:
		return "cc -O2 -o program " + strings.Join(byExtension[".c"], " ") + " -lm\n", []string{"program"}
	case len(byExtension[".py"]) == 1:
		return "", []string{"python3", byExtension[".py"][0]}
	}
	d.faultf(source.Path, "is not in C, C++ or one file of Python, which is all that other judges can be relied on to have, "+
		"so the package cannot be exported")
	return "", []string{"program"}
}
