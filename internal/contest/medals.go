package contest

// Medal is what a rank wins, or "" for nothing.
type Medal string

// The medals.
const (
	Gold   Medal = "gold"
	Silver Medal = "silver"
	Bronze Medal = "bronze"
)

// Medals says how many ranks win each. They follow one another from the top.
type Medals struct {
	Gold   int
	Silver int
	Bronze int
}

// wonBy gives the same to all who share a rank, and nothing to a row that is unofficial or has not scored.
func (m Medals) wonBy(row *Row, rank int) Medal {
	switch {
	case !row.Official || row.Points == 0:
		return ""
	case rank <= m.Gold:
		return Gold
	case rank <= m.Gold+m.Silver:
		return Silver
	case rank <= m.Gold+m.Silver+m.Bronze:
		return Bronze
	default:
		return ""
	}
}
