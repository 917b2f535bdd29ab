package main

import (
	"regexp"
	"strconv"
)

// A label identifies a row. The measure alone does not, since one may stand beside two things.
type label struct{ measure, beside string }

// A figure is Quarry's own number in one row of the benchmarks' output.
type figure struct {
	label
	value float64
	unit  string
}

// perSecond is the one unit of which more is better.
const perSecond = "/s"

// rowPattern does not go by columns, since a long text pushes the later ones along.
var rowPattern = regexp.MustCompile(`(?m)^(.+?) +(\d[\d.]*)( ms|/s| KiB)  ` + // the measure and Quarry's figure
	`(\S.*?)(?: +\d[\d.]*(?: ms|/s)|  |$)`) // what it stands beside, up to that one's figure

// readFigures passes over headings, and over rows in which Quarry has no number.
func readFigures(output string) (figures []figure) {
	for _, match := range rowPattern.FindAllStringSubmatch(output, -1) {
		value, err := strconv.ParseFloat(match[2], 64)
		if err != nil {
			continue
		}
		figures = append(figures, figure{
			label: label{measure: match[1], beside: match[4]},
			value: value,
			unit:  match[3],
		})
	}
	return figures
}
