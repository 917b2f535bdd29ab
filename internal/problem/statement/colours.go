package statement

import (
	"fmt"
	"math"
	"strings"

	"quarry/internal/base/i18n"
)

// namedColours has the nearest of the site's colours, which can be read on light and dark pages alike. Greys
// have none, and are shown as other text is.
var namedColours = map[string]string{
	"red": "red", "darkred": "red", "crimson": "red", "maroon": "red", "firebrick": "red", "pink": "red",
	"orange": "orange", "darkorange": "orange", "brown": "orange", "yellow": "orange", "gold": "orange",
	"green": "green", "darkgreen": "green", "forestgreen": "green", "lime": "green", "olive": "green", "teal": "green",
	"blue": "blue", "darkblue": "blue", "navy": "blue", "royalblue": "blue", "skyblue": "blue", "cyan": "blue",
	"purple": "purple", "violet": "purple", "magenta": "purple", "fuchsia": "purple",
	"black": "", "gray": "", "grey": "", "darkgray": "", "lightgray": "", "inherit": "", "windowtext": "",
}

// NearestColour takes a colour as CSS has it, and returns the name of the nearest that a statement can have. That
// is "" for a grey.
func NearestColour(colour string) (name string, known bool) {
	colour = strings.ToLower(strings.ReplaceAll(colour, " ", ""))
	if name, known := namedColours[colour]; known {
		return name, true
	}
	for _, format := range []string{"#%2x%2x%2x", "rgb(%d,%d,%d", "rgba(%d,%d,%d"} {
		var red, green, blue int
		if _, err := fmt.Sscanf(withLongHex(colour), format, &red, &green, &blue); err == nil {
			return nearestByHue(float64(red), float64(green), float64(blue)), true
		}
	}
	return "", false
}

// withLongHex turns #f00 into #ff0000.
func withLongHex(colour string) string {
	if len(colour) != len("#f00") || colour[0] != '#' {
		return colour
	}
	return string([]byte{'#', colour[1], colour[1], colour[2], colour[2], colour[3], colour[3]})
}

func nearestByHue(red, green, blue float64) string {
	const leastChroma = 64 // of 255
	if max(red, green, blue)-min(red, green, blue) < leastChroma {
		return ""
	}
	degrees := math.Atan2(math.Sqrt(3)*(green-blue), 2*red-green-blue) * 180 / math.Pi
	switch hue := math.Mod(degrees+360, 360); {
	case hue < 20 || hue >= 330:
		return "red"
	case hue < 70:
		return "orange"
	case hue < 175:
		return "green"
	case hue < 260:
		return "blue"
	}
	return "purple"
}

func (r *renderer) colourClass(colour string) string {
	name, known := NearestColour(colour)
	if !known {
		r.warn(i18n.Say("statement.colour_left_out", "colour", colour))
	}
	return name
}
