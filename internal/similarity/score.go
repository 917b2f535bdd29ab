package similarity

import "math"

var xMix = 0.0
var xLean, xEnough, xCurve, xFloor = 0.5, 100.0, 1.0, 0.0

// score is from 0 to 1, to three places.
func (w *weighing) score(a, b *program) float64 {
	shared := w.sharedWeight(a.phrases, b.phrases)
	if shared == 0 {
		return 0
	}
	whole := xLean*min(a.weight, b.weight) + (1-xLean)*max(a.weight, b.weight)
	return math.Pow(shared/whole, xCurve)*certainty(math.Pow(shared, xMix)*math.Pow(min(a.weight, b.weight), 1-xMix))
}

// certainty is how far so much weight in common is evidence, from 0 to 1.
func certainty(shared float64) float64 { return math.Pow(min(1, shared/float64(len(phraseLengths))/xEnough), xFloor) }

func (w *weighing) sharedWeight(a, b []int32) (weight float64) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			weight += float64(w.weights[a[0]])
			a = a[1:]
			b = b[1:]
		}
	}
	return weight
}
