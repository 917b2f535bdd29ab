package backup

import (
	"bufio"
	"bytes"
	"errors"
	"io"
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
	for inPreamble := serverMajor < newSettingSince; inPreamble; {
		line, err := r.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		inPreamble = err == nil && !bytes.HasPrefix(line, []byte("-- Name: "))
		if string(line) == newSetting {
			continue
		}
		if _, err := to.Write(line); err != nil {
			return err
		}
	}
	_, err := r.WriteTo(to)
	return err
}
