package httpx

import (
	"net/http"
	"slices"
	"time"
)

// A download may take transferTime in all, but its reader must keep taking it.
const (
	downloadPiece     = 64 << 10 // bytes
	downloadPieceTime = 2 * time.Minute
)

// impatientWriter cuts off a reader who has stopped.
type impatientWriter struct {
	w   http.ResponseWriter
	end time.Time
}

func newImpatientWriter(w http.ResponseWriter) impatientWriter {
	return impatientWriter{w: w, end: time.Now().Add(transferTime)}
}

func (w impatientWriter) Write(p []byte) (written int, err error) {
	control := http.NewResponseController(w.w)
	for piece := range slices.Chunk(p, downloadPiece) {
		// These fail only for a connection that is gone, which needs no deadline.
		_ = control.SetWriteDeadline(time.Now().Add(min(downloadPieceTime, time.Until(w.end))))
		n, err := w.w.Write(piece)
		written += n
		if err != nil {
			return written, err
		}
	}
	_ = control.SetWriteDeadline(w.end) // The time that we take over the next piece is not the reader's.
	return written, nil
}
