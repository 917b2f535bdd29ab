package console

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// rawControls are those that JSON may leave unescaped, though a terminal acts on them.
var rawControls = regexp.MustCompile(`[\x{7f}-\x{9f}]`)

// PrintJSON prints a value on one line that cannot steer a terminal.
func PrintJSON(w io.Writer, value any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	safe := rawControls.ReplaceAllStringFunc(encoded.String(), func(control string) string {
		return fmt.Sprintf(`\u%04x`, []rune(control)[0])
	})
	_, err := io.WriteString(w, safe)
	return err
}
