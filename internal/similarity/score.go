package similarity

import "math"

// smallerCounts is the smaller program's part in what the shared weight is divided by. It is the greater part, so
// that adding to a copy does little to hide it.
const smallerCounts = 0.75

// Two people would not write the same program by chance if enough of its tokens are their own. A small crowd shows
// little of what is usual, so there it takes more.
const (
	smallCrowd, enoughInSmallCrowd = 5, 52
	largeCrowd, enoughInLargeCrowd = 15, 35
)

// Short programs score low however alike they are. Such a pair is still worth a look if much of what is their own is
// shared, and most of a crowd has written something else.
const (
	weakShare  = 0.3
	weakTokens = 10
	weakCrowd  = 4
)

// score is from 0 to 1, to three places. One changed token breaks many phrases, and the root makes up for that.
func (w *weighing) score(a, b *program) float64 {
	return math.Round(1000*math.Sqrt(w.share(a, b))*certainty(ownTokens(a, b), w.crowds[a.family])) / 1000
}

// isReported takes a pair with its score.
func (w *weighing) isReported(a, b *program, score float64) bool {
	if score >= WeakScore {
		return true
	}
	crowd := w.crowds[a.family]
	isUnusual := crowd >= weakCrowd && 2*max(a.senders, b.senders) <= crowd
	return isUnusual && ownTokens(a, b) >= weakTokens && w.share(a, b) >= weakShare
}

// share is the part of two programs' weight that they have in common.
func (w *weighing) share(a, b *program) float64 {
	shared := w.sharedWeight(a.phrases, b.phrases)
	if shared == 0 {
		return 0
	}
	smaller, larger := min(a.weight, b.weight), max(a.weight, b.weight)
	return shared / (smallerCounts*smaller + (1-smallerCounts)*larger)
}

// ownTokens is those of the program that has fewer.
func ownTokens(a, b *program) float64 { return min(a.tokensFor(a.weight), b.tokensFor(b.weight)) }

// tokensFor says how many of a program's tokens some of its weight stands for.
func (p *program) tokensFor(weight float64) float64 {
	return float64(p.length) * weight / float64(max(1, len(p.phrases)))
}

// certainty is how far so many tokens of an author's own can be evidence, from 0 to 1.
func certainty(tokens float64, crowd int) float64 {
	largeness := float64(min(max(crowd, smallCrowd), largeCrowd)-smallCrowd) / (largeCrowd - smallCrowd)
	enough := enoughInSmallCrowd + largeness*(enoughInLargeCrowd-enoughInSmallCrowd)
	part := min(1, tokens/enough)
	return part * part * part
}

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
