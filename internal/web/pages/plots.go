package pages

import (
	"fmt"
	"time"

	"quarry/internal/app"
	"quarry/internal/contest"
	"quarry/internal/store"
)

// plot is what the template of that name is given: stacked bars in a box of 100 by 100.
type plot struct {
	Title    string
	Most     int // the tallest bar's count
	Legend   []string
	Parts    []plotPart
	Labels   []string  // under the bars, or else
	From, To time.Time // at their ends
}

type plotPart struct {
	X, Y, Width, Height float64
	Series              int
	Tip                 string
}

// newPlot takes each bar's counts from the bottom up, in the order of the legend.
func newPlot(title string, legend []string, bars [][]int) plot {
	p := plot{Title: title, Legend: legend}
	for _, bar := range bars {
		total := 0
		for _, n := range bar {
			total += n
		}
		p.Most = max(p.Most, total)
	}
	for i, bar := range bars {
		width, y := 100/float64(len(bars)), 100.0
		for series, n := range bar {
			if height := 100 * float64(n) / float64(max(p.Most, 1)); n > 0 {
				y -= height
				p.Parts = append(p.Parts, plotPart{(float64(i) + 0.15) * width, y, 0.7 * width, height, series, fmt.Sprintf("%s: %d", legend[series], n)})
			}
		}
	}
	return p
}

func (v view) TimePlot(intervals []store.Interval) plot {
	var bars [][]int
	for _, in := range intervals {
		bars = append(bars, []int{in.All - in.Accepted, in.Accepted})
	}
	p := newPlot(v.T("plot.submissions"), []string{v.T("plot.other"), v.T("verdict.accepted")}, bars)
	p.From, p.To = intervals[0].From, intervals[len(intervals)-1].From
	return p
}

func (v view) ProblemPlot(problems []app.ProblemStatistics) plot {
	legend, labels, bars := []string{v.T("plot.unsolved"), v.T("label.solved")}, []string(nil), [][]int(nil)
	for i, p := range problems {
		bar := []int{p.Tried - p.Solved, p.Solved}
		if v.Contest().Format == contest.Hunt {
			bar, legend = append(bar[:1], p.Stars[:]...), append(legend[:1], "★", "★★", "★★★")
		}
		bars, labels = append(bars, bar), append(labels, v.Contest().Label(i))
	}
	p := newPlot(v.T("plot.problems"), legend, bars)
	p.Labels = labels
	return p
}
