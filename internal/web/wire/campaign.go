package wire

// CampaignSector is a group of the bundled puzzles, in the order of play.
type CampaignSector struct {
	Name    string           `json:"name"`
	Puzzles []CampaignPuzzle `json:"puzzles"`
}

// CampaignPuzzle is a bundled puzzle, and how the caller stands on it.
type CampaignPuzzle struct {
	Slug  string `json:"slug"`
	Title string `json:"title"`
	Ready bool   `json:"ready" doc:"False until a worker has built it"`
	Stars int    `json:"stars" doc:"The caller's best, or 0"`
}
