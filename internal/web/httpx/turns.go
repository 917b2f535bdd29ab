package httpx

import "github.com/gin-gonic/gin"

// endTurnKey keeps, in a request's context, the function that ends its turn.
const endTurnKey = "end turn"

// HoldTurn notes that a request has one of the few turns at reading, and how that is given back.
func HoldTurn(c *gin.Context, end func()) { c.Set(endTurnKey, end) }

// EndTurn is for a request that is about to wait under some other limit, and must not hold up the rest meanwhile.
func EndTurn(c *gin.Context) {
	if end, isHeld := c.Value(endTurnKey).(func()); isHeld {
		end()
	}
}
