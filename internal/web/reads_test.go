package web

import (
	"net/http"
	"net/http/httptest"
	"quarry/internal/site/password"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"
)

func TestOnlyReadsThatHaveNotBegunToAnswerTakeTurns(t *testing.T) {
	turns := 2 * runtime.GOMAXPROCS(0)
	for route, want := range map[[2]string]int{{"GET", "/slow"}: turns, {"GET", "/stream"}: 2 * turns, {"POST", "/slow"}: 2 * turns} {
		synctest.Test(t, func(t *testing.T) {
			var working atomic.Int64
			router := gin.New()
			router.Any("/:kind", takeTurns(password.NewHasher()), func(c *gin.Context) {
				if working.Add(1); c.Param("kind") == "stream" {
					c.String(http.StatusOK, "begun")
				}
				<-t.Context().Done()
			})
			for range 2 * turns {
				go router.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(route[0], route[1], nil))
			}
			synctest.Wait()
			atFirst := working.Load()
			time.Sleep(longestTurn)
			if synctest.Wait(); atFirst != int64(want) || working.Load() != int64(2*turns) {
				t.Errorf("%s: %d worked at first and %d after a turn, want %d and %d", route, atFirst, working.Load(), want, 2*turns)
			}
		})
	}
}
