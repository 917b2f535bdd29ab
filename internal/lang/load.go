package lang

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/textenc"
	"quarry/internal/rating"
)

// LoadTable returns the built-in languages, as changed by the settings file if one is named. An
// entry there with a known ID replaces only the keys that it gives.
func LoadTable(settingsFile string) (Table, error) {
	var d drafts
	if err := d.read(builtIn); err != nil {
		return nil, err
	}
	if settingsFile == "" {
		return d.table()
	}
	settings, err := os.ReadFile(settingsFile)
	if err != nil {
		return nil, fmt.Errorf("language settings: %w", err)
	}
	if err := d.read([]byte(textenc.Decode(settings))); err != nil {
		return nil, fmt.Errorf("language settings %s: %w", settingsFile, err)
	}
	table, err := d.table()
	if err != nil {
		return nil, fmt.Errorf("language settings %s: %w", settingsFile, err)
	}
	return table, nil
}

// A draft is all that has been written about one ID. Drafts become entries only once every file has
// been read, so that a change to a base reaches its dialects.
type draft struct {
	id, extends string
	start       Language    // what the layers are laid over, if it extends nothing
	layers      []yaml.Node // the built-in entry, and then the operator's
}

type drafts []*draft

func (d *drafts) find(id string) *draft {
	if i := slices.IndexFunc(*d, func(one *draft) bool { return one.id == id }); i >= 0 {
		return (*d)[i]
	}
	return nil
}

// read adds the entries of one file.
func (d *drafts) read(text []byte) error {
	// Only a Decoder can refuse unknown keys, and only a Node can be laid over an existing entry.
	strict := yaml.NewDecoder(bytes.NewReader(text))
	strict.KnownFields(true)
	var entries []Language
	if err := strict.Decode(&entries); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	var nodes []yaml.Node
	if err := yaml.Unmarshal(text, &nodes); err != nil {
		return err
	}
	for n, entry := range entries {
		one, err := d.draftFor(&entry)
		if err != nil {
			return err
		}
		one.extends = cmp.Or(entry.Extends, one.extends)
		one.layers = append(one.layers, nodes[n])
	}
	return nil
}

// draftFor returns the draft that an entry is to be laid over. It is a fresh one if the ID is new, or
// if the entry stands alone.
func (d *drafts) draftFor(entry *Language) (*draft, error) {
	one := d.find(entry.ID)
	if one == nil {
		one = &draft{id: entry.ID}
		*d = append(*d, one)
		return one, nil
	}
	if !entry.standsAlone() {
		return one, nil
	}
	known, err := d.resolve(one, nil)
	if err != nil {
		return nil, err
	}
	*one = draft{id: entry.ID, start: known.setUpFor(entry.Home)}
	return one, nil
}

// alwaysOverlaid are the IDs that settings can only ever have meant as changes to a built-in entry.
// A new language does not join them, since an operator may already have an entry of their own with its ID.
var alwaysOverlaid = []string{"go", "c", "cpp", "java", "csharp", "python", "javascript", "rust"}

// standsAlone reports whether an entry defines a language of the operator's own, though its ID may be
// built in too. The built-in scripts and claims, such as puzzles, would not fit its commands.
func (l *Language) standsAlone() bool {
	return l.Extends == "" && len(l.missingKeys()) == 0 && !slices.Contains(alwaysOverlaid, l.ID)
}

// setUpFor is what an entry that stands alone keeps of l: how the toolchain is set up, if it is the same one.
func (l *Language) setUpFor(home string) Language {
	if home != l.Home {
		return Language{}
	}
	return Language{
		Support:       l.Support,
		Prepare:       l.Prepare,
		Env:           l.Env,
		RunEnv:        l.RunEnv,
		ExtraMemoryMB: l.ExtraMemoryMB,
		OutOfMemory:   l.OutOfMemory,
		Crashed:       l.Crashed,
	}
}

func (d *drafts) table() (table Table, err error) {
	for _, one := range *d {
		l, err := d.resolve(one, nil)
		if err != nil {
			return nil, err
		}
		if !l.Disabled {
			table = append(table, l)
		}
	}
	return table, nil
}

// resolve makes a draft's entry. dialects lists the IDs that are waiting for it as their base.
func (d *drafts) resolve(one *draft, dialects []string) (Language, error) {
	l := one.start
	if one.extends != "" {
		chain := slices.Concat(dialects, []string{one.id})
		base := d.find(one.extends)
		if base == nil {
			return Language{}, one.fault(fmt.Errorf("it extends %q, and there is no such entry", one.extends))
		}
		if slices.Contains(chain, base.id) {
			return Language{}, one.fault(fmt.Errorf("entries extend each other: %s", strings.Join(chain, ", ")))
		}
		inherited, err := d.resolve(base, chain)
		if err != nil {
			return Language{}, err
		}
		l = inherited
		// A dialect has its own name, and is offered even if its base is not.
		l.Name = one.id
		l.Disabled = false
	}
	for _, layer := range one.layers {
		if err := l.lay(layer); err != nil {
			return Language{}, one.fault(err)
		}
	}
	if l.Syntax == "" {
		l.Syntax = rating.SyntaxFor(l.ID)
	}
	if err := l.check(); err != nil {
		return Language{}, one.fault(err)
	}
	return l, nil
}

// lay replaces the keys that a layer gives. A minimum goes with the version command that it was meant for,
// and a precompile script with the compile script that uses its headers.
func (l *Language) lay(layer yaml.Node) error {
	var given Language
	if err := layer.Decode(&given); err != nil {
		return err
	}
	if given.Version != "" && given.Version != l.Version {
		l.MinVersion = ""
	}
	if given.Compile != "" && given.Compile != l.Compile {
		l.Precompile = ""
	}
	return layer.Decode(l)
}

func (d *draft) fault(err error) error {
	return fmt.Errorf("line %d: language %q: %w", d.layers[len(d.layers)-1].Line, d.id, err)
}
