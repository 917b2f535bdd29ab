package importer

import (
	"cmp"
	"embed"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// The roles of programs. A solution's role is the name of its folder, such as wrong_answer.
const (
	SolverRole     = "solver"
	GeneratorRole  = "generator"
	ValidatorRole  = "validator"
	CheckerRole    = "checker"
	InteractorRole = "interactor"
)

var (
	// SolutionRoles are those that a new solution may have, and a puzzle's programs have no others.
	SolutionRoles = []string{"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error", "rejected"}
	// Roles are those that a new program may have.
	Roles = append([]string{SolverRole, GeneratorRole, ValidatorRole, CheckerRole, InteractorRole}, SolutionRoles...)
)

// Program is one of a package's.
type Program struct {
	Role  string
	Path  string
	Files []string // its path, or those of the files in its folder
}

func (d *Draft) listPrograms(pkg *problem.Package) []Program {
	var programs []Program
	listed := map[string]bool{"": true}
	add := func(role, name string) {
		if !listed[name] {
			listed[name] = true
			programs = append(programs, Program{Role: role, Path: name, Files: d.filesAt(name)})
		}
	}
	addValidators := func(role string, validators *problem.Validators) {
		for _, source := range cmp.Or(validators, &problem.Validators{}).Sources {
			add(role, source.Path)
		}
	}
	add(SolverRole, pkg.Reference)
	for _, name := range slices.Sorted(maps.Keys(pkg.Tools)) {
		add(GeneratorRole, name)
	}
	for _, name := range d.beneath("generators") { // Those that no test uses yet.
		isHeader := slices.Contains([]string{".h", ".hpp", ".yaml", ".md", ".txt"}, path.Ext(name))
		if path.Dir(name) == "generators" && !isHeader {
			add(GeneratorRole, name)
		}
	}
	addValidators(ValidatorRole, &problem.Validators{Sources: pkg.InputValidators})
	addValidators(CheckerRole, pkg.Checker)
	addValidators(InteractorRole, pkg.Interactor)
	for _, solution := range pkg.Solutions {
		add(solution.Folder, solution.Path)
	}
	return programs
}

// NewProgram is one to add. A checker or an interactor in C++ is testlib's, unless its text does without that.
type NewProgram struct {
	Role string
	Name string // of its file, which gives its language; "" for the role's usual one
	Text string // "" for a small example, where there is one for the role and the language
}

//go:embed starters
var starters embed.FS

// starter is "" if there is none.
func starter(role, extension string) string {
	text, _ := starters.ReadFile("starters/" + role + extension + ".txt")
	return string(text)
}

var usualNames = map[string]string{
	SolverRole:     "reference.go",
	GeneratorRole:  "random.go",
	ValidatorRole:  "validate.py",
	CheckerRole:    "check.py",
	InteractorRole: "interact.py",
}

// addNewProgram returns its path.
func (d *Draft) addNewProgram(program NewProgram) (string, error) {
	if !slices.Contains(Roles, program.Role) {
		return "", choiceFault("role", program.Role, Roles)
	}
	name := cmp.Or(strings.TrimSpace(program.Name), usualNames[program.Role], "solution.py")
	if !problem.IsPlain(name) || path.Ext(name) == "" || strings.Contains(name, "/") || len(name) > maxNameLength {
		return "", result.Fault("name", i18n.Say("editing.bad_program_name", "name", name))
	}
	pkg, _, err := d.inspect()
	if err != nil {
		return "", err
	}
	text := cmp.Or(program.Text, starter(program.Role, path.Ext(name)))
	usesTestlib := strings.Contains(text, "testlib.h")
	if err := checkRoleIsFree(pkg, program.Role, usesTestlib); err != nil {
		return "", err
	}
	file := path.Join(folderOfRole(program.Role, usesTestlib, pkg.Legacy), name)
	if len(d.filesAt(file)) > 0 {
		return "", result.Fault(file, i18n.Say("editing.file_exists"))
	}
	if err := d.write(file, text); err != nil {
		return "", err
	}
	return file, d.giveRole(pkg, program.Role, file, usesTestlib)
}

// checkRoleIsFree knows that only testlib's programs can be a checker and an interactor together.
func checkRoleIsFree(pkg *problem.Package, role string, usesTestlib bool) error {
	if pkg.Kind == problem.Puzzle && !slices.Contains(SolutionRoles, role) {
		return choiceFault("role", role, SolutionRoles)
	}
	same, other := pkg.Checker, pkg.Interactor
	if role == InteractorRole {
		same, other = other, same
	}
	if usesTestlib && other != nil && other.Protocol == problem.Testlib {
		other = nil
	}
	holder := cmp.Or(same, other, &problem.Validators{})
	switch {
	case role == SolverRole && pkg.Reference != "":
		return result.Fault("role", i18n.Say("editing.role_taken", "path", pkg.Reference))
	case (role == CheckerRole || role == InteractorRole) && len(holder.Sources) > 0:
		return result.Fault("role", i18n.Say("editing.role_taken", "path", holder.Sources[0].Path))
	}
	return nil
}

func folderOfRole(role string, usesTestlib, isLegacy bool) string {
	switch role {
	case SolverRole:
		return "submissions/accepted"
	case GeneratorRole:
		return "generators"
	case ValidatorRole:
		return "input_validators"
	case CheckerRole, InteractorRole:
		if usesTestlib {
			return "."
		}
		if isLegacy {
			return "output_validators"
		}
		return "output_validator"
	}
	return "submissions/" + role
}

// giveRole writes the settings that a program needs beside its place.
func (d *Draft) giveRole(pkg *problem.Package, role, file string, usesTestlib bool) error {
	switch {
	case role == SolverRole:
		return d.set(quarryFile, "reference", orNil(file, file != referencePath))
	case role != CheckerRole && role != InteractorRole:
		return nil
	case usesTestlib:
		return d.nameProgram(role, file)
	case pkg.Legacy && role == InteractorRole:
		return d.set(metadataFile, "validation", "custom interactive")
	case pkg.Legacy:
		return d.set(metadataFile, "validation", "custom")
	case role == InteractorRole:
		return d.setType("interactive", true)
	}
	return nil
}

// removePaths takes files and folders out, with the settings that name them.
func (d *Draft) removePaths(names []string) error {
	const mostPaths = 1000
	if len(names) == 0 {
		return nil
	}
	if len(names) > mostPaths {
		return result.Fault("remove", i18n.Say("editing.too_many", "limit", mostPaths))
	}
	before, _, err := d.inspect()
	if err != nil {
		return err
	}
	for _, name := range names {
		if name == metadataFile || len(d.filesAt(name)) == 0 {
			return result.Fault(name, i18n.Say("importer.nothing_to_remove"))
		}
		d.remove(name)
	}
	isGone := func(program string) bool { return program != "" && len(d.filesAt(path.Clean(program))) == 0 }
	generators, err := d.readGenerators()
	if err != nil {
		return err
	}
	for _, g := range generators {
		if _, wasThere := before.Tools[g.Program]; wasThere && isGone(g.Program) {
			return result.Fault(g.Program, i18n.Say("editing.generator_in_use", "name", g.Name))
		}
	}
	settings, err := d.readYAML(quarryFile)
	if err != nil {
		return err
	}
	for _, key := range []string{"reference", "stress", CheckerRole, InteractorRole} {
		if program, _ := settings[key].(string); isGone(program) {
			if err := d.unnameProgram(key); err != nil {
				return err
			}
		}
	}
	return d.forgetValidation(before)
}

// forgetValidation goes back to comparing outputs, if the program that decided on them has been removed.
func (d *Draft) forgetValidation(before *problem.Package) error {
	after, _, err := d.inspect()
	if err != nil {
		return err
	}
	hadOne := before.Checker != nil || before.Interactor != nil
	hasOne := after.Checker != nil || after.Interactor != nil
	switch {
	case before.Legacy && hadOne && !hasOne:
		return d.set(metadataFile, "validation", nil)
	case !before.Legacy && before.Interactor != nil && after.Interactor == nil:
		return d.setType("interactive", false)
	}
	return nil
}
