package cli

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// rawControls are those that JSON may leave unescaped, though a terminal acts on them.
var rawControls = regexp.MustCompile(`[\x{7f}-\x{9f}]`)

// emit is printJSON for a value with the site's text in it.
func emit(w io.Writer, v any) error {
	var text strings.Builder
	if err := printJSON(&text, v); err != nil {
		return err
	}
	_, err := io.WriteString(w, rawControls.ReplaceAllStringFunc(text.String(), func(c string) string { return fmt.Sprintf(`\u%04x`, []rune(c)[0]) }))
	return err
}

// wantsJSON reports whether a remote command that failed owes a JSON value. It looks at the
// arguments too, since parsing stops at the first bad flag.
func wantsJSON(c *cobra.Command, args []string) bool {
	parsed, _ := c.Flags().GetBool("json") // false where there is no such flag
	return c.Annotations[remoteMark] != "" && (parsed || slices.Contains(args, "--json"))
}
