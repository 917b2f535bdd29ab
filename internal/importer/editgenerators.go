package importer

import (
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/result"
)

// Generator is a line of the key generators: the secret tests that one program makes with some arguments.
type Generator struct {
	Place   string
	Name    string
	Program string // its path
	Args    []string
	Seeds   int // or 0 for one test, which is made from the arguments alone
}

func (g Generator) isSame(other Generator) bool {
	return g.Place == other.Place && g.Name == other.Name && g.Program == other.Program && g.Seeds == other.Seeds &&
		slices.Equal(g.Args, other.Args)
}

// generatorInYAML is the same in quarry.yaml.
type generatorInYAML struct {
	Name     string   `yaml:"name"`
	Run      string   `yaml:"run"`
	Args     []string `yaml:"args,flow,omitempty"`
	Seeds    *int     `yaml:"seeds,omitempty"`
	Seedless bool     `yaml:"seedless,omitempty"`
}

func (d *Draft) readGenerators() ([]Generator, error) {
	var settings struct {
		Generators []generatorInYAML `yaml:"generators"`
	}
	if err := d.decodeYAML(quarryFile, &settings); err != nil {
		return nil, err
	}
	var generators []Generator
	for _, g := range settings.Generators {
		place, name := path.Split(SecretPlace + "/" + g.Name)
		generator := Generator{Place: path.Clean(place), Name: name, Program: path.Clean(g.Run), Args: g.Args, Seeds: 1}
		if g.Seedless {
			generator.Seeds = 0
		} else if g.Seeds != nil {
			generator.Seeds = *g.Seeds
		}
		generators = append(generators, generator)
	}
	return generators, nil
}

// editGenerators takes all the lines that there are to be.
func (d *Draft) editGenerators(generators []Generator) error {
	old, err := d.readGenerators()
	if err != nil || slices.EqualFunc(old, generators, Generator.isSame) {
		return err
	}
	index, err := d.indexTests()
	if err != nil {
		return err
	}
	for _, g := range generators {
		if err := index.checkGenerator(g); err != nil {
			return err
		}
	}
	return d.writeGenerators(generators)
}

func (index *testIndex) checkGenerator(g Generator) error {
	const field = "generators"
	const mostSeeds = 10_000
	switch {
	case g.Name == "" || usableName(g.Name) != g.Name:
		return result.Fault(field, i18n.Say("editing.bad_name", "name", g.Name, "limit", maxNameLength))
	case g.Seeds < 0 || g.Seeds > mostSeeds:
		return result.Fault(field, i18n.Say("editing.bad_seeds", "name", g.Name, "limit", mostSeeds))
	case !index.has(g.Program) && !index.hasFolder(g.Program):
		return result.Fault(field, i18n.Say("editing.no_such_program", "path", g.Program))
	case !strings.HasPrefix(g.Place+"/", SecretPlace+"/"):
		return result.Fault(field, i18n.Say("editing.no_such_place", "place", g.Place))
	case g.Place == SecretPlace && len(index.groups) > 0:
		return result.Fault(field, i18n.Say("editing.generator_needs_group", "name", g.Name))
	}
	return index.checkPlace(g.Place, field)
}

func (d *Draft) writeGenerators(generators []Generator) error {
	var lines []generatorInYAML
	for _, g := range generators {
		line := generatorInYAML{
			Name:     strings.TrimPrefix(g.Place+"/"+g.Name, SecretPlace+"/"),
			Run:      g.Program,
			Args:     g.Args,
			Seedless: g.Seeds == 0,
		}
		if !line.Seedless {
			line.Seeds = &g.Seeds
		}
		lines = append(lines, line)
	}
	return d.set(quarryFile, "generators", orNil(lines, len(lines) > 0))
}

// regroupGenerators follows the renaming of groups.
func (d *Draft) regroupGenerators(renamed map[string]string) error {
	generators, err := d.readGenerators()
	if err != nil {
		return err
	}
	isChanged := false
	for i, g := range generators {
		if place := afterRenaming(g.Place, renamed); place != g.Place && place != "" {
			generators[i].Place = place
			isChanged = true
		}
	}
	if !isChanged {
		return nil
	}
	return d.writeGenerators(generators)
}
