package contestant

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"quarry/internal/cli/remote"
)

func canAsk() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// ask repeats a question until the answer is not blank.
func ask(ctx context.Context, s *remote.Session, question string) (string, error) {
	// A terminal gives one line to a read, so the buffer takes nothing of the next answer.
	readLine := func() ([]byte, error) { return bufio.NewReader(os.Stdin).ReadBytes('\n') }
	for {
		line, err := prompt(ctx, s, question, readLine)
		if err != nil {
			return "", err
		}
		if answer := strings.TrimSpace(line); answer != "" {
			return answer, nil
		}
	}
}

// askSecret does not show what is typed.
func askSecret(ctx context.Context, s *remote.Session, question string) (string, error) {
	fd := int(os.Stdin.Fd())
	withEcho, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	answer, err := prompt(ctx, s, question, func() ([]byte, error) { return term.ReadPassword(fd) })
	if err != nil {
		// An interrupted read has left the echo off.
		return "", errors.Join(err, term.Restore(fd, withEcho))
	}
	s.Notice("") // The Enter key was not echoed either.
	return answer, nil
}

func prompt(ctx context.Context, s *remote.Session, question string, read func() ([]byte, error)) (string, error) {
	fmt.Fprint(s.Notices, question)
	answer, err := readInterruptibly(ctx, read)
	if err != nil {
		s.Notice("") // This ends the question's line.
		if errors.Is(err, io.EOF) {
			return "", remote.Fail("interrupted", s.Say("cli.interrupted"))
		}
		return "", err
	}
	return string(answer), nil
}

// readInterruptibly lets Ctrl-C end a wait for standard input. A read cannot be cancelled, so it is left
// to end with the process.
func readInterruptibly(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var text []byte
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return text, err
	}
}
