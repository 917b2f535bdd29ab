package pages

import (
	"net/http"

	"quarry/internal/site/problems"
	"quarry/internal/web/httpx"
)

// measuredSource is what browser/src/sizes.ts reads.
type measuredSource struct {
	Size   int   `json:"size"`
	Rating int   `json:"rating"`
	Lines  []int `json:"lines"`
	// These are in the reader's language.
	Stars    string `json:"stars"`
	NextStar string `json:"nextStar"`
}

// measure tells the editor what its text would earn.
func (s *Server) measure(v *visit) error {
	source, err := httpx.FormFile(v.Request, "source")
	if err != nil {
		return err
	}
	estimate, err := s.site.Sizes.Measure(v.ctx, v.actor, problems.Draft{
		Problem:  v.slug(),
		Contest:  v.PostForm("contest"),
		Language: v.PostForm("language"),
		Source:   source,
	})
	if err != nil {
		return err
	}
	measured := measuredSource{
		Size:   estimate.Size,
		Rating: estimate.Rating,
		Lines:  estimate.Lines,
		Stars:  v.locale.Say("stars.count", "N", estimate.Rating),
	}
	if estimate.NextStar > 0 {
		measured.NextStar = v.locale.Say("submission.next_star", "Size", estimate.NextStar)
	}
	v.JSON(http.StatusOK, measured)
	return nil
}
