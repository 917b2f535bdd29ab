package contest

// Place says what has become of a participant's entry, since the heat in which they qualified for it was reopened,
// or since they left its class. It is "" if nothing has.
type Place string

// The states of a place.
const (
	// PlaceInDoubt lasts while they could still qualify again. They take part meanwhile.
	PlaceInDoubt Place = "in_doubt"
	// PlaceLost has disqualified them, until they do qualify again.
	PlaceLost Place = "lost"
	// LeftClass has disqualified them, until they are a student of the class again.
	LeftClass Place = "left_class"
)

// Claim is how a participant whose place is in doubt or lost stands in the heats that their contest admits. For a
// team, one member's standing is enough.
type Claim struct {
	Place        Place
	HasQualified bool
	// CouldQualify says that they are ranked in a heat that is not finalised.
	CouldQualify bool
}

// Settled is what their place should now be.
func (c Claim) Settled() Place {
	switch {
	case c.HasQualified:
		return ""
	case c.CouldQualify:
		return c.Place
	default:
		return PlaceLost
	}
}
