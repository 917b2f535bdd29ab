// Package judge compiles a submission, runs it on a problem's tests and reports the verdict.
//
// It knows nothing of databases or queues, so workers, the command line and the tests all judge
// through the same code. A wrong, slow or crashing program is a result.Report. An error means that
// we failed, and the submission should be judged again. The exception is a *result.FaultError: one of
// the setter's programs is broken and would be so again, which Judge reports as a judge error.
//
// # The path of a submission
//
// An Engine hands out a Slot, which is a core and a container. Slot.Judge and Slot.JudgeWith decode
// a source for Slot.JudgeFiles (judge.go), which looks up the problem's kind in the table in kind.go.
// The kind compiles the source and judges the program. A puzzle is handed to package hunt. Every other
// kind has tests, and keeps three questions apart.
//
// Which tests are run, and what are they worth? A pass-fail problem stops at the first failure, and
// a scored one walks its tree of groups (scoring.go). Both only ask testResults (results.go) for the
// result of a test by its number. That is the one place which knows where and when a test is run.
// Given spare slots, it has a spreader (spread.go) run the tests that are likely to be asked for next.
//
// How is the program run on a test? A Tester (tester.go) opens the test's files and gives them to
// the kind's runner (runner.go), which connects the program to its standard streams or to an
// interactor. The Tester repeats a run that was unlucky, and turns the facts about it into a verdict.
// It carries nothing from one test to the next, so Testers on other slots would give the same results.
//
// Is the output right? The runner writes it to a checker (checker.go). The built-in comparer decides
// as the output streams by. A setter's program runs afterwards, in a second container on the same
// core, and is called by one of the conventions in the table in convention.go.
//
// An output-only problem has no program, so the second question falls away: outputonly.go gives the
// checker the files that were sent, and the other two are answered as ever.
//
// An accepted program is rated by the size of a copy without its comments and unused code. Where the stars
// depend on it, that copy takes the same path (rating.go).
//
// TryOut, Stress and Slowest use the same Tester. CheckBlob gives the same checkers an output that no
// submission printed, so that a package can be verified.
//
// # Adding to it
//
// A new kind of problem is a file with a runner, and a row in kinds. One that has no tests
// implements kind itself. A new way to call a checker is a file with a convention, and a row
// in conventions.
package judge
