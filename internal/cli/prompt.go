package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

func canAsk() bool { return term.IsTerminal(int(os.Stdin.Fd())) }

// interruptible lets Ctrl-C end a wait for standard input. A read cannot be cancelled, so it is left
// to end with the process.
func interruptible(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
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

func (r *remote) prompt(ctx context.Context, question string, read func() ([]byte, error)) (string, error) {
	fmt.Fprint(r.notices, question)
	answer, err := interruptible(ctx, read)
	if err != nil {
		r.notice("")
	}
	if errors.Is(err, io.EOF) {
		return "", r.fail("interrupted", r.Say("cli.interrupted"))
	}
	return string(answer), err
}

func (r *remote) ask(ctx context.Context, question string) (string, error) {
	// A terminal gives one line to a read, so the buffer takes nothing of the next answer.
	answer, err := r.prompt(ctx, question, func() ([]byte, error) { return bufio.NewReader(os.Stdin).ReadBytes('\n') })
	return strings.TrimSpace(answer), err
}

func (r *remote) askSecret(ctx context.Context, question string) (string, error) {
	fd := int(os.Stdin.Fd())
	echoing, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	answer, err := r.prompt(ctx, question, func() ([]byte, error) { return term.ReadPassword(fd) })
	if err != nil {
		return "", errors.Join(err, term.Restore(fd, echoing)) // an interrupted read has left the echo off
	}
	r.notice("")
	return answer, nil
}
