package download

import (
	"context"
	"errors"
	"io"
	"sync"
	"testing"
	"testing/synctest"

	"quarry/internal/site/access"
	"quarry/internal/site/limits"
	"quarry/internal/site/pacing"
	"quarry/internal/site/refusal"
)

var endless = File{Write: func(out io.Writer) error {
	for {
		if _, err := out.Write(make([]byte, 1000)); err != nil {
			return err
		}
	}
}}

// stalled is a client that reads nothing until it is closed.
type stalled chan struct{}

func (s stalled) Write([]byte) (int, error) {
	<-s
	return 0, io.ErrClosedPipe
}

func TestAStrangerWhoStallsUsesUpOnlyTheirOwnShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		exports := NewExports()
		send := func(address string, actor access.Actor, file File, out io.Writer) error {
			return exports.Paced(limits.WithAddress(t.Context(), address), actor, pacing.Others, file).Write(out)
		}
		client := make(stalled)
		var readers sync.WaitGroup
		for range maxExportsEach {
			readers.Go(func() { _ = send("192.0.2.1", access.Actor{}, endless, client) })
		}
		synctest.Wait()
		small := Bytes("a", []byte("a"))
		if err := send("192.0.2.1", access.Actor{}, small, io.Discard); !refusal.Is(err, refusal.KindTooMany) {
			t.Errorf("one more from their address got %v", err)
		}
		signedIn := send("192.0.2.1", access.Actor{ID: 7}, small, io.Discard)
		if err := errors.Join(signedIn, send("192.0.2.2", access.Actor{}, small, io.Discard)); err != nil {
			t.Errorf("someone else got %v", err)
		}
		close(client)
		readers.Wait()
		if err := send("192.0.2.1", access.Actor{}, small, io.Discard); err != nil || len(exports.byReader) > 0 {
			t.Errorf("afterwards they got %v, with %v counted", err, exports.byReader)
		}
	})
}

// leaving is a reader who leaves at the first bytes, behind a buffer that would take any number more.
type leaving struct {
	leave  func()
	writes int
}

func (l *leaving) Write(data []byte) (int, error) {
	l.leave()
	l.writes++
	return len(data), nil
}

func TestAnExportLeavesTheGateAndStopsWhenItsReaderLeaves(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	hasLeftGate := false
	ctx = pacing.WithGate(ctx, func() { hasLeftGate = true })
	reader := &leaving{leave: leave}
	err := NewExports().Paced(ctx, access.Actor{}, pacing.Others, endless).Write(reader)
	if !errors.Is(err, context.Canceled) || reader.writes != 1 || !hasLeftGate {
		t.Errorf("got %v after %d writes; it left the gate: %v", err, reader.writes, hasLeftGate)
	}
}
