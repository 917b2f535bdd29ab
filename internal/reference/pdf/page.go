package pdf

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
)

// Page is a picture of one, without its margins, which a phone has no room for.
type Page struct {
	PNG []byte
	// Width is that at which its text is about as large as a web page's, in CSS pixels.
	Width int
}

const pixelsPerPoint = 1.45

// bitmap is three bytes a pixel, row by row.
type bitmap struct {
	pixels        []byte
	width, height int
}

// readPage takes a PPM file, which costs poppler far less to write than a PNG. points is the page's long side.
func readPage(content io.Reader, points float64) (page Page, ok bool) {
	whole, ok := readPPM(bufio.NewReader(content))
	if !ok {
		return Page{}, false
	}
	printed := whole.printedArea()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, whole.crop(printed)); err != nil {
		return Page{}, false
	}
	width := float64(printed.Dx()) / longSide * points * pixelsPerPoint
	return Page{PNG: encoded.Bytes(), Width: int(min(max(width, 1), longSide))}, true
}

func readPPM(in *bufio.Reader) (b bitmap, ok bool) {
	const most = longSide + 1 // Poppler rounds up.
	_, err := fmt.Fscanf(in, "P6\n%d %d\n255\n", &b.width, &b.height)
	if err != nil || min(b.width, b.height) < 1 || max(b.width, b.height) > most {
		return bitmap{}, false
	}
	b.pixels = make([]byte, 3*b.width*b.height)
	_, err = io.ReadFull(in, b.pixels)
	return b, err == nil
}

func (b bitmap) at(x, y int) (red, green, blue byte) {
	i := 3 * (y*b.width + x)
	return b.pixels[i], b.pixels[i+1], b.pixels[i+2]
}

// printedArea holds all that is not white, with a little room around it.
func (b bitmap) printedArea() image.Rectangle {
	const room = 16
	var area image.Rectangle
	for y := range b.height {
		for x := range b.width {
			if red, green, blue := b.at(x, y); min(red, green, blue) < 0xff {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area.Inset(-room).Intersect(image.Rect(0, 0, b.width, b.height))
}

// crop is grey if it can be, which halves the size of a page of text.
func (b bitmap) crop(area image.Rectangle) image.Image {
	coloured := image.NewRGBA(area)
	grey := image.NewGray(area)
	isGrey := true
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			red, green, blue := b.at(x, y)
			isGrey = isGrey && red == green && green == blue
			copy(coloured.Pix[coloured.PixOffset(x, y):], []byte{red, green, blue, 0xff})
			grey.Pix[grey.PixOffset(x, y)] = red
		}
	}
	if isGrey {
		return grey
	}
	return coloured
}
