package rehearse

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/cli/client"
	"quarry/internal/problem"
)

var bitsAsBlanks = strings.NewReplacer("0", " ", "1", "\t")

// distinct ends a program with a line of blanks that no other has, so that workers compile it as they would a
// contestant's own.
func distinct(program client.Draft) client.Draft {
	if program.Language == problem.Answers {
		return program
	}
	blanks := bitsAsBlanks.Replace(fmt.Sprintf("%064b", rand.Uint64()))
	program.Source = []byte(textenc.Decode(program.Source) + "\n" + blanks + "\n")
	return program
}
