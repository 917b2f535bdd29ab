package importer

import (
	"maps"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
)

// Complete makes one converted problem of many ready to be written, and loads it. It is given a testlib.h, which
// may be nil, and keeps it only if it needs one. The package has the draft's warnings too.
func (d *Draft) Complete(fallbackTitle string, header blob.Tree) (*problem.Package, error) {
	if err := d.Apply(Changes{}, fallbackTitle); err != nil {
		return nil, err
	}
	pkg, err := problem.Load(d.cache.FS(d.ctx, maps.Clone(d.Files)))
	if err != nil {
		return nil, err
	}
	lacking, err := lackingTestlib(pkg)
	switch {
	case err != nil:
		return nil, err
	case lacking != "" && len(header) > 0:
		if err := d.addProgram("testlib", header); err != nil {
			return nil, err
		}
	case lacking != "":
		d.Warnings.Add(lacking, i18n.Say("reference.needs_testlib"))
	}
	pkg.Warnings = slices.Concat(d.Warnings, pkg.Warnings)
	return pkg, nil
}

// lackingTestlib returns the path of a program that includes that header and does not have it, or "".
func lackingTestlib(pkg *problem.Package) (string, error) {
	var programs []problem.Source
	for _, validators := range []*problem.Validators{pkg.Checker, pkg.Interactor} {
		if validators != nil {
			programs = append(programs, validators.Sources...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(pkg.Tools)) {
		programs = append(programs, pkg.Tools[name])
	}
	for _, program := range append(programs, pkg.InputValidators...) {
		files, err := pkg.ReadProgram(program)
		if err != nil {
			return "", err
		}
		if problem.LacksTestlib(files.Text) {
			return program.Path, nil
		}
	}
	return "", nil
}
