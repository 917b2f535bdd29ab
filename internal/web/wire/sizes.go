package wire

// SizeRequest is a program to be measured.
type SizeRequest struct {
	Problem  string `json:"problem" doc:"The problem's slug."`
	Language string `json:"language" example:"cpp"`
	Source   string `json:"source"`
	Contest  string `json:"contest,omitempty" doc:"With it, par is that of the contest's version."`
}

// Size is what a program would earn if it were accepted.
type Size struct {
	Size     int   `json:"size" doc:"Without comments and unused code."`
	Par      int   `json:"par" doc:"0 if the problem has none."`
	Rating   int   `json:"rating" doc:"One to three stars."`
	NextStar int   `json:"next_star,omitempty" doc:"The size that would earn one more star."`
	FullSize int   `json:"full_size" doc:"The size if the program turns out to need its comments and unused code."`
	Lines    []int `json:"lines" nullable:"false" doc:"What each line adds to the size."`
}
