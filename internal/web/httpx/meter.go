package httpx

import (
	"io"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/unit"
	"quarry/internal/site/limits"
)

// MeterBody counts a large body against its sender's limits, as it arrives. userID is 0 for a stranger. A later
// LimitBody ends that, as befits a setter's upload, which goes to disk under limits of its own.
func MeterBody(c *gin.Context, limiter *limits.Limiter, userID int64) {
	ctx := c.Request.Context()
	c.Request.Body = &meteredBody{
		ReadCloser: c.Request.Body,
		counted:    limits.Piece,
		countPiece: func() error { return limiter.Receive(ctx, userID) },
	}
}

type meteredBody struct {
	io.ReadCloser
	countPiece func() error
	read       unit.Bytes
	counted    unit.Bytes
	refused    error
}

func (b *meteredBody) Read(p []byte) (int, error) {
	if b.refused == nil && b.read > b.counted {
		b.refused = b.countPiece()
		b.counted += limits.Piece
	}
	if b.refused != nil {
		return 0, b.refused
	}
	n, err := b.ReadCloser.Read(p[:min(len(p), int(limits.Piece))])
	b.read += unit.Bytes(n)
	return n, err
}
