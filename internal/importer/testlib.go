package importer

import (
	"maps"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// ChooseTestlib returns the header among some files, which must be that alone.
func ChooseTestlib(upload *Draft) (blob.ID, error) {
	names := upload.names()
	text, err := upload.readTextOrEmpty(upload.Files[names[0]])
	if err != nil {
		return "", err
	}
	if len(names) > 1 || !strings.Contains(text, "void "+testlibCheckerSign) {
		return "", result.Fault(names[0], i18n.Say("importer.not_testlib"))
	}
	return upload.Files[names[0]], nil
}

// SupplyTestlib adds the header if the package lacks it. One that cannot be loaded is left for its build to refuse.
func (d *Draft) SupplyTestlib(header blob.ID) error {
	var ignoredFaults result.Findings
	pkg, err := d.load()
	if err != nil {
		return ignoredFaults.Absorb(err)
	}
	_, err = d.supplyTestlib(pkg, header)
	return ignoredFaults.Absorb(err)
}

// supplyTestlib is given the loaded draft. If the header is "", it names a program that needs one.
func (d *Draft) supplyTestlib(pkg *problem.Package, header blob.ID) (stillNeeded result.Findings, err error) {
	var programs []problem.Source
	for _, validators := range []*problem.Validators{pkg.Checker, pkg.Interactor} {
		if validators != nil {
			programs = append(programs, validators.Sources...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(pkg.Tools)) {
		programs = append(programs, pkg.Tools[name])
	}
	if header != "" || !pkg.Imported { // An imported problem can do without these.
		programs = append(programs, pkg.InputValidators...)
	}
	for _, program := range programs {
		files, err := pkg.ReadProgram(program)
		switch {
		case err != nil:
			return nil, err
		case !problem.LacksTestlib(files.Text):
		case header == "":
			return result.Findings{{File: program.Path, Message: i18n.Say("reference.needs_testlib")}}, nil
		default:
			d.Files["testlib.h"] = header
			return nil, nil
		}
	}
	return nil, nil
}
