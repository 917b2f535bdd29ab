package appearance

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // for image.Decode

	"quarry/internal/base/unit"
	"quarry/internal/site/refusal"
)

// The bounds of a logo.
const (
	MaxLogo       = 512 * unit.KiB
	MaxLogoPixels = 2048 // on a side
)

// Logo is a PNG or a JPEG, neither of which can run anything. The zero Logo is none.
type Logo struct {
	Content []byte
	Type    string
	Digest  string
}

// Path is "" for none. It changes with the content.
func (l Logo) Path() string {
	if l.Digest == "" {
		return ""
	}
	return "/logo/" + l.Digest
}

func newLogo(content []byte) Logo {
	_, format, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil { // Only an empty one is stored unchecked.
		return Logo{}
	}
	return Logo{Content: content, Type: "image/" + format, Digest: fmt.Sprintf("%.8x", sha256.Sum256(content))}
}

func checkLogo(content []byte) error {
	if len(content) == 0 {
		return nil
	}
	if unit.Bytes(len(content)) > MaxLogo {
		return refusal.TooLarge("logo_too_large", "Limit", MaxLogo, "Pixels", MaxLogoPixels)
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(content))
	if err != nil || (format != "png" && format != "jpeg") {
		return refusal.Invalid("bad_logo")
	}
	if max(header.Width, header.Height) > MaxLogoPixels {
		return refusal.TooLarge("logo_too_large", "Limit", MaxLogo, "Pixels", MaxLogoPixels)
	}
	if _, _, err := image.Decode(bytes.NewReader(content)); err != nil {
		return refusal.Invalid("bad_logo")
	}
	return nil
}
