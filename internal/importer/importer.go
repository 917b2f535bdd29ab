// Package importer turns what a setter sends into a problem package, changes packages, and exports
// them. It works on trees of blobs, so renaming a gigabyte of tests costs nothing.
//
// Each format that an upload may be in has an Importer, in a file named for the format, and a line in
// the table importers. Every one converts to an ICPC package, so the engine knows that format alone.
// Most fill in a conversion (conversion.go), which describes a problem in no judge's terms and writes the package.
// Import takes an upload of one problem, and a Bank one of many.
// The files change*.go change a package as an upload's form or flags ask, and export*.go write it for other judges.
// For the editor, an Outline shows a package, an Edit (edit*.go) changes it, and a Difference compares two.
package importer

// Importer reads one format. Neither of its functions changes the upload.
type Importer struct {
	Name string // as `quarry convert` prints it
	// Markers are names of files that this format has at the top of a problem's folder, and nowhere
	// else. They tell where a problem starts among wrapping folders, and among other problems.
	Markers []string
	// DataMarkers are the same for a format of test data, where the statement may lie in a folder above.
	DataMarkers []string
	// Detect lists the problems that an upload has in this format, in their order, or none if it is in
	// another. It should be quick, and leave what is wrong with a problem for Convert to report.
	Detect func(upload *Draft) ([]Match, error)
	// Convert makes a package of one problem. What it cannot honour is a *result.FaultError if that
	// could change a verdict, and otherwise one of the package's warnings. Beside a fault it may
	// return a draft that has only its title and its warnings.
	Convert func(upload *Draft, match Match) (*Draft, error)
}

// Match is a problem that an Importer has detected.
type Match struct {
	// File is the one that showed the format, if any did.
	File string
	// Part tells apart the problems of a format that holds several. It is "" in other formats.
	Part string
	// Name is what the other judge called it, if that is not the name of its folder.
	Name string
	// Contest is the title of the contest that it is in, in a format that says so.
	Contest string

	// held is whatever Detect has learned that spares Convert reading a long file again.
	held any
}

// importers are asked in order, and the first that detects anything takes the upload. A format
// therefore comes before those that it could be mistaken for.
var importers = []Importer{
	hydroPackage,
	icpcPackage,
	polygonPackage,
	fpsExport,
	qduojExport,
	lemonContest,
	otherJudgesData,
	uojData,
	syzojData,
	luoguData,
	hydroData,
	icpcPackageWithoutMetadata,
	hustojData,
	polygonTests,
	plainData, // It takes anything, so it is last.
}
