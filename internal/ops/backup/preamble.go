package backup

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// From version 17 on, pg_restore begins with a setting that older servers refuse. It only turns off a
// timeout that they do not have.
const (
	newSetting      = "SET transaction_timeout = 0;\n"
	newSettingSince = 17
)

// copyScript copies pg_restore's SQL for a server of a major version. It changes only the opening lines,
// which are no one's data.
func copyScript(to io.Writer, from io.Reader, serverMajor int) error {
	r := bufio.NewReader(from)
	if serverMajor < newSettingSince {
		if err := copyPreamble(to, r); err != nil {
			return err
		}
	}
	_, err := r.WriteTo(to)
	return err
}

// copyPreamble copies up to the heading of the first object, and leaves out newSetting.
func copyPreamble(to io.Writer, from *bufio.Reader) error {
	for {
		line, err := from.ReadString('\n')
		atEnd := errors.Is(err, io.EOF)
		if err != nil && !atEnd {
			return err
		}
		if line == newSetting {
			continue
		}
		if _, err := io.WriteString(to, line); err != nil {
			return err
		}
		if atEnd || strings.HasPrefix(line, "-- Name: ") {
			return nil
		}
	}
}
