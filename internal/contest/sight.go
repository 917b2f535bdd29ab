package contest

import (
	"time"

	"quarry/internal/result"
)

// Sight is how much a scoreboard lets its audience know of one submission.
type Sight int

// The sights, from the least to the most.
const (
	// Unseen is not even that it was sent.
	Unseen Sight = iota
	// SeenAsPending is that it was sent, and not whether it has been judged.
	SeenAsPending
	// Seen adds its result, once it has one.
	Seen
)

// SightOf says what an audience knows of a submission. Its verdict is "" until it is judged.
func (r *Rules) SightOf(audience Audience, sentAt time.Time, verdict result.Verdict) Sight {
	switch {
	case !r.Hides(audience, sentAt), audience == Sealed && verdict == result.CompileError:
		return Seen
	case r.Format.Traits().HidesFrozenTries:
		return Unseen
	default:
		return SeenAsPending
	}
}
