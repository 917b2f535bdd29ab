package pacing

import (
	"context"
	"io"
)

// chunkSize is how much is worked out in one turn, and all of an answer that is ever in memory.
const chunkSize = 64 << 10

type pacer struct {
	ctx     context.Context
	turns   places
	hasTurn bool
	out     io.Writer
	chunk   []byte
}

func (p *pacer) takeTurn() error {
	err := p.turns.take(p.ctx)
	p.hasTurn = err == nil
	return err
}

func (p *pacer) endTurn() {
	if p.hasTurn {
		p.turns.giveBack()
		p.hasTurn = false
	}
}

func (p *pacer) Write(data []byte) (int, error) {
	p.chunk = append(p.chunk, data...)
	if len(p.chunk) < chunkSize {
		return len(data), nil
	}
	if err := p.send(); err != nil {
		return 0, err
	}
	return len(data), p.takeTurn()
}

func (p *pacer) send() error {
	p.endTurn()
	if len(p.chunk) == 0 {
		return nil
	}
	_, err := p.out.Write(p.chunk)
	p.chunk = p.chunk[:0]
	return err
}
