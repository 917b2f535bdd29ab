package archive

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
)

const maxPath = 512

var driveLetter = regexp.MustCompile(`^[A-Za-z]:`)

// Clean returns a path as the tree has it, or "" for what an operating system or an editor left.
func Clean(name string) (string, error) {
	name = decodePath(name)
	clean := path.Clean(name)
	switch {
	case len(name) > maxPath:
		return "", Refuse(i18n.Say("archive.path_too_long", "path", name, "limit", maxPath))
	case path.Base(name) == "Icon\n":
		// This is a folder's picture on macOS. Its name ends in a CR, which decoding has made an LF.
		return "", nil
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", Refuse(i18n.Say("archive.path_has_control_character", "path", name))
	case leavesPackage(clean):
		return "", Refuse(i18n.Say("archive.path_leaves_package", "path", name))
	}
	for part := range strings.SplitSeq(clean, "/") {
		if isLitter(part) {
			return "", nil
		}
	}
	return clean, nil
}

// decodePath takes a path that may have been written on Windows.
func decodePath(name string) string {
	return strings.ReplaceAll(textenc.Decode([]byte(name)), `\`, "/")
}

func leavesPackage(clean string) bool {
	return path.IsAbs(clean) || driveLetter.MatchString(clean) || clean == ".." || strings.HasPrefix(clean, "../")
}

func isLitter(name string) bool {
	switch name {
	case "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini":
		return true
	case ".timelimit":
		return false
	}
	return strings.HasPrefix(name, ".")
}

// beneath lists the sorted names that are inside a folder.
func beneath(sorted []string, dir string) []string {
	from, _ := slices.BinarySearch(sorted, dir+"/")
	to, _ := slices.BinarySearch(sorted, dir+"0") // 0 is the character after the slash.
	return sorted[from:to]
}
