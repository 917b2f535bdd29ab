package wire

// Hints is what a player has asked for of a puzzle's hints.
type Hints struct {
	Items []string `json:"items" nullable:"false" doc:"The first ones, as plain text in the reader's language."`
	Total int      `json:"total" doc:"How many the puzzle has."`
}

// HintRequest asks for one more.
type HintRequest struct {
	Number int `json:"number" minimum:"1" doc:"One more than you have seen. Asking for one again shows no other."`
}

// LineSearch has the search's result once it is done.
type LineSearch struct {
	Trial
	Result *FailingLine `json:"result,omitempty"`
}

// FailingLine is the line of a try that failing inputs reach and passing ones do not.
type FailingLine struct {
	Found bool   `json:"found"`
	Line  int    `json:"line,omitempty" doc:"From 1."`
	Text  string `json:"text,omitempty" doc:"What is on it, cut short if that is long."`
}
