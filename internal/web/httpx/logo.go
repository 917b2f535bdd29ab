package httpx

import (
	"net/http"

	"quarry/internal/site/refusal"
)

// FormLogo is nil if a parsed form has none. It refuses an empty file, which would remove the site's.
func FormLogo(r *http.Request) ([]byte, error) {
	logo, err := FormFile(r, "logo")
	if err != nil {
		return nil, err
	}
	if logo != nil && len(logo) == 0 {
		return nil, refusal.Invalid("bad_logo")
	}
	return logo, nil
}
