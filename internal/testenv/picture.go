package testenv

import (
	"image"
	"image/png"
	"strings"
)

// Picture is a PNG file of a black square.
func Picture(side int) string {
	var file strings.Builder
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))) // It writes to memory.
	return file.String()
}
