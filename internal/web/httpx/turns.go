package httpx

import (
	"github.com/gin-gonic/gin"

	"quarry/internal/site/pacing"
)

// HoldTurn notes that a request has one of the few turns at reading, and how that is given back.
func HoldTurn(c *gin.Context, end func()) {
	c.Request = c.Request.WithContext(pacing.WithGate(c.Request.Context(), end))
}

// EndTurn is for a request that is about to wait under some other limit, and must not hold up the rest meanwhile.
func EndTurn(c *gin.Context) { pacing.LeaveGate(c.Request.Context()) }
