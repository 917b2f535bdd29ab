package judge

import (
	"cmp"
	"fmt"
	"math/big"
	"os"

	"quarry/internal/base/textenc"
	"quarry/internal/problem"
	"quarry/internal/sandbox"
)

// conventions registers every way to call a setter's checker, under the name that a problem stores.
var conventions = map[problem.Protocol]convention{
	problem.ICPC:          icpcConvention{},
	problem.Testlib:       testlibConvention{},
	problem.HUSTOJ:        hustojConvention{},
	problem.HUSTOJPercent: hustojPercentConvention{},
	problem.QDUOJ:         qduojConvention{},
	problem.SYZOJ:         syzojConvention{},
	problem.Lemon:         lemonConvention{},
}

// A setter's program gets a test's files as descriptors. The first two are always open.
const (
	inputPath  = "/dev/fd/3"
	answerPath = "/dev/fd/4"
	outputPath = "/dev/fd/5" // once the output has been appended to the spec's Files
)

// convention is how a setter's checker is called, and how it says what it has decided.
type convention interface {
	// callChecker adds the checker's arguments to a spec, and hands it the output.
	callChecker(spec sandbox.Spec, test openTest, output *os.File) sandbox.Spec
	// readsFile reports whether decide wants a file that the program has left in sandbox.OutDir.
	readsFile(name string) bool
	// decide reads the decision of a program that exited by itself. An error says how the program broke
	// the convention, in words that follow "on this test it".
	decide(exit validatorExit) (Decision, error)
}

// interactorConvention is a convention that has interactors too. They decide as its checkers do.
type interactorConvention interface {
	convention
	// callInteractor adds the interactor's arguments to a spec.
	callInteractor(spec sandbox.Spec, test problem.Test) sandbox.Spec
	// transcriptChecker decides after the interactor has accepted, in a problem with no checker program.
	transcriptChecker(p *problem.Problem) outputChecker
}

// crashConvention is a convention by which a checker may be killed by a signal without being at fault.
type crashConvention interface {
	convention
	decideAfterCrash() Decision
}

// validatorExit is all that a checker or an interactor left behind on one test.
type validatorExit struct {
	sandbox.Usage
	program string           // its path in the package
	scale   problem.Scale    // of its numbers, if the package names one
	args    []string         // the test's
	stdout  *textenc.Excerpt // empty for an interactor
	stderr  *textenc.Excerpt
	files   map[string]string // that it wrote, by name
}

// decisionOnShare accepts an output that has earned anything.
func decisionOnShare(exit validatorExit, share *big.Rat) Decision {
	given := credit{giver: exit.program, number: share, scale: problem.Share}
	if share.Cmp(one) == 0 {
		return Decision{Accepted: true}
	}
	return Decision{Accepted: share.Sign() > 0, credits: credits{given}}
}

func conventionOf(program problem.Program) (convention, error) {
	found, ok := conventions[cmp.Or(program.Protocol, problem.ICPC)]
	if !ok {
		return nil, fmt.Errorf("%s: unknown protocol %q", program.Path, program.Protocol)
	}
	return found, nil
}
