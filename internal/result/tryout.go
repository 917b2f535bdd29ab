package result

// OwnTest is a contestant's. No program of the setter's sees it, so it can tell nothing of them.
type OwnTest struct {
	Input    string `json:"input"`
	Expected string `json:"expected,omitempty" doc:"If given, the output is compared with it token by token."`
}

// Tryout is what a program did on tests that its author may see.
type Tryout struct {
	Compiled   bool        `json:"compiled"`
	CompileLog string      `json:"compile_log"`
	Advice     Message     `json:"advice,omitzero" doc:"On a known cause of a compile error, in English. The log ends with it too."`
	Tests      []TriedTest `json:"tests" nullable:"false"`
}

// TriedTest has the program's output whatever the verdict. The verdict is "" if the program ended
// well, and there was nothing to compare its output with.
type TriedTest struct {
	TestResult
	Input    string `json:"input"`
	Expected string `json:"expected"`
}

// Stress is the result of a search for a small input on which a program fails.
type Stress struct {
	Found       bool `json:"found"`
	InputsTried int  `json:"inputs_tried"`
	// The rest describes the input that was found.
	Size     int     `json:"size,omitempty" doc:"With the seed, what the generator was given."`
	Seed     int     `json:"seed,omitempty"`
	Input    string  `json:"input,omitempty"`
	Expected string  `json:"expected,omitempty"`
	Actual   string  `json:"actual,omitempty"`
	Verdict  Verdict `json:"verdict,omitempty"`
	Stderr   string  `json:"stderr,omitempty"`
}
