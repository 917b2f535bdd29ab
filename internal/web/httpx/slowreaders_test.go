package httpx

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"

	"quarry/internal/site/download"
)

// slowReader takes a time over each write, and keeps to its deadline as a connection does.
type slowReader struct {
	*httptest.ResponseRecorder
	perWrite time.Duration
	deadline time.Time
}

func (r *slowReader) SetWriteDeadline(deadline time.Time) error {
	r.deadline = deadline
	return nil
}

func (r *slowReader) Write(p []byte) (int, error) {
	time.Sleep(min(r.perWrite, time.Until(r.deadline)))
	if time.Until(r.deadline) <= 0 {
		return 0, os.ErrDeadlineExceeded
	}
	return len(p), nil
}

func TestADownloadWaitsForASlowReaderButNotForOneWhoHasStopped(t *testing.T) {
	for _, c := range []struct {
		perWrite, want time.Duration
		isCut          bool
	}{
		{30 * time.Second, 50 * time.Minute, false},
		{time.Minute, transferTime, true},
		{24 * time.Hour, downloadPieceTime, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			request, _ := gin.CreateTestContext(&slowReader{ResponseRecorder: httptest.NewRecorder(), perWrite: c.perWrite})
			request.Request = httptest.NewRequest(http.MethodGet, "/", nil)
			var failure error
			start := time.Now()
			_ = Send(request, download.File{Name: "a", Write: func(w io.Writer) error {
				_, failure = w.Write(make([]byte, 100*downloadPiece))
				return failure
			}}, Save)
			if took := time.Since(start); took != c.want || errors.Is(failure, os.ErrDeadlineExceeded) != c.isCut {
				t.Errorf("at %v a piece, it ended after %v with %v, want %v", c.perWrite, took, failure, c.want)
			}
		})
	}
}
