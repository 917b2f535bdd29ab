package i18n

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// The files findings/PART.LANGUAGE.yaml give the wording of each code of a Message. A wording has a
// blank for each argument:
//
//	{name}           the value, as fmt.Sprint gives it
//	{name:%.40q}     the value, formatted by that verb
//	{name:message}   another message, which may be prose
//
// Only the English wording says what kind a blank is. The others have just {name}.
//
// Codes and the names of their arguments are stored, so they never change. A code that the engine stops
// using moves to findings/retired.LANGUAGE.yaml.
var blankPattern = regexp.MustCompile(`\{([a-z_]+)(?::(message|%[.\d]*[a-z]))?\}`)

// wording is the text of a code in one language.
type wording struct {
	pieces []string // the text around the blanks, so there is one more than of those
	blanks []blank
}

type blank struct {
	name      string
	verb      string
	isMessage bool
}

func parseWording(text string) wording {
	w := wording{pieces: blankPattern.Split(text, -1)}
	for _, match := range blankPattern.FindAllStringSubmatch(text, -1) {
		b := blank{name: match[1]}
		if match[2] == "message" {
			b.isMessage = true
		} else {
			b.verb = match[2]
		}
		w.blanks = append(w.blanks, b)
	}
	return w
}

func (w wording) blank(name string) blank {
	for _, b := range w.blanks {
		if b.name == name {
			return b
		}
	}
	return blank{}
}

func (w wording) verb(name string) string { return cmp.Or(w.blank(name).verb, "%v") }

func (w wording) fill(value func(name string) string) string {
	var text strings.Builder
	for i, piece := range w.pieces {
		text.WriteString(piece)
		if i < len(w.blanks) {
			text.WriteString(value(w.blanks[i].name))
		}
	}
	return text.String()
}

// wordings returns a locale's wording of every code.
func wordings(l Locale) map[string]wording { return allWordings()[l] }

var allWordings = sync.OnceValue(func() map[Locale]map[string]wording {
	all := map[Locale]map[string]wording{}
	for _, l := range locales {
		all[l] = map[string]wording{}
		names, _ := fs.Glob(catalogs, "findings/*."+string(l)+".yaml") // The pattern is valid.
		for _, name := range names {
			for code, text := range readCatalog(name) {
				all[l][code] = parseWording(text)
			}
		}
	}
	return all
})

// readCatalog panics on an error, since the catalogs are built in and tested.
func readCatalog(name string) map[string]string {
	content, err := catalogs.ReadFile(name)
	if err != nil {
		panic(err)
	}
	var texts map[string]string
	if err := yaml.Unmarshal(content, &texts); err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	return texts
}

// word fills in the wording of a code.
func (l Locale) word(code string, args map[string]Message) string {
	english, known := wordings(English)[code]
	if !known {
		return l.wordUnknown(code, args)
	}
	return l.wording(code).fill(func(name string) string {
		arg := args[name]
		switch {
		case arg.coded != "":
			return fmt.Sprintf(english.verb(name), arg.In(l))
		case english.blank(name).isMessage:
			return arg.In(l)
		}
		return arg.prose
	})
}

// wording falls back on English.
func (l Locale) wording(code string) wording {
	if own, ok := wordings(l)[code]; ok {
		return own
	}
	return wordings(English)[code]
}

// wordUnknown shows all that there is of a message that a newer worker has stored.
func (l Locale) wordUnknown(code string, args map[string]Message) string {
	words := []string{code}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		words = append(words, fmt.Sprintf("%s=%q", name, args[name].In(l)))
	}
	return strings.Join(words, " ")
}
