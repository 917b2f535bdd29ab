// Package hunt judges function puzzles: it looks for an input on which a player's function differs
// from the secret one.
//
// Building a puzzle fixes a corpus of inputs with the secret's results (build.go). The inputs are the
// setter's examples, and then either the whole domain or a sample of it (sample.go), inputs that hold
// the secret's constants, and inputs that reach its branches (branches.go).
//
// A hunt (hunt.go) runs the player's function on all of them, and on inputs that hold the player's
// own constants, and accepts it if none differs. That proves nothing, but no search is cut short by the
// clock either, so a verdict depends on the problem version and the source alone. A mismatch is shrunk
// and confirmed, and shown in a table (table.go).
//
// Both functions are wrapped in a harness, which makes many calls in one process (runner.go). The
// player's container is given inputs and nothing else. The secret runs in the container beside it, and
// results are compared on the host. Inputs and results are strings in package puzzle's wire form.
package hunt
