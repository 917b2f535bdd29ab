package pages

import (
	"fmt"
	"strconv"
	"strings"

	"quarry/internal/site/contests"
	"quarry/internal/site/refusal"
)

// formatSectors has a line "# NAME" for each sector, and a line "SLUG [WEIGHT] [#COLOUR]" for each problem.
func formatSectors(sectors []contests.SectorForm) string {
	var text strings.Builder
	for _, sector := range sectors {
		if len(sectors) > 1 || sector.Name != "" {
			fmt.Fprintln(&text, "#", sector.Name)
		}
		for _, p := range sector.Problems {
			words := []string{p.Slug}
			if p.Weight != nil {
				words = append(words, strconv.Itoa(*p.Weight))
			}
			if p.Colour != "" {
				words = append(words, p.Colour)
			}
			fmt.Fprintln(&text, strings.Join(words, " "))
		}
	}
	return text.String()
}

func parseSectors(text string) ([]contests.SectorForm, error) {
	var sectors []contests.SectorForm
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if name, isSector := strings.CutPrefix(line, "#"); isSector {
			sectors = append(sectors, contests.SectorForm{Name: strings.TrimSpace(name)})
			continue
		}
		p, err := parseProblem(line)
		if err != nil {
			return nil, err
		}
		if len(sectors) == 0 {
			sectors = append(sectors, contests.SectorForm{})
		}
		last := &sectors[len(sectors)-1]
		last.Problems = append(last.Problems, p)
	}
	return sectors, nil
}

// parseProblem takes a line that is not blank.
func parseProblem(line string) (contests.ProblemForm, error) {
	words := strings.Fields(line)
	p := contests.ProblemForm{Slug: words[0]}
	for _, word := range words[1:] {
		weight, err := strconv.Atoi(word)
		switch {
		case strings.HasPrefix(word, "#") && p.Colour == "":
			p.Colour = word
		case err == nil && p.Weight == nil:
			p.Weight = &weight
		default:
			return contests.ProblemForm{}, refusal.Invalid("bad_problem_line", "Line", refusal.Quote(line))
		}
	}
	return p, nil
}
