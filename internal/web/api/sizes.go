package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"quarry/internal/site/problems"
	"quarry/internal/web/wire"
)

func (s server) registerSizes() {
	measure := guarded(post("/sizes", "measure", http.StatusOK))
	route(s, measure, s.measure)
	s.describeBody(measure, gin.MIMEJSON, schemaRef[wire.SizeRequest](s))
}

func (s server) measure(r request, _ *noInput) (wire.Size, error) {
	var body wire.SizeRequest
	if err := readJSON(r.Request, &body); err != nil {
		return wire.Size{}, err
	}
	estimate, err := s.site.Sizes.Measure(r.ctx, r.actor, problems.Draft{
		Problem:  body.Problem,
		Contest:  body.Contest,
		Language: body.Language,
		Source:   []byte(body.Source),
	})
	if err != nil {
		return wire.Size{}, err
	}
	return wire.Size{
		Size:     estimate.Size,
		Par:      estimate.Par,
		Rating:   estimate.Rating,
		NextStar: estimate.NextStar,
		FullSize: estimate.FullSize,
		Lines:    estimate.Lines,
	}, nil
}
