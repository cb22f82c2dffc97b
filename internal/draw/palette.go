// Package draw shows boards, search trees and charts to people, in one palette.
package draw

import "fmt"

// palette holds the colours of the coalitions: Okabe and Ito's, which people
// with any common colour blindness can tell apart. Labels carry the same
// information, so it may repeat.
var palette = []struct{ r, g, b int }{
	{230, 159, 0},   // orange
	{86, 180, 233},  // sky blue
	{0, 158, 115},   // bluish green
	{204, 121, 167}, // reddish purple
	{0, 114, 178},   // blue
	{213, 94, 0},    // vermilion
	{240, 228, 66},  // yellow
	{153, 153, 153}, // grey
}

// tinted returns text in the nearest of a terminal's 256 colours to a coalition's.
func tinted(text string, coalition int) string {
	c := palette[coalition%len(palette)]
	level := func(v int) int { return max(v-35, 0) / 40 } // the cube's steps are 0, 95, 135, ... 255
	return fmt.Sprintf("\x1b[38;5;%dm%s\x1b[0m", 16+36*level(c.r)+6*level(c.g)+level(c.b), text)
}

const wallFill = "#666666"

// shade returns a coalition's colour at a strength from 0, which is white, to 1.
func shade(coalition int, strength float64) string {
	c := palette[coalition%len(palette)]
	mix := func(v int) int { return 255 - int(strength*float64(255-v)) }
	return fmt.Sprintf("#%02x%02x%02x", mix(c.r), mix(c.g), mix(c.b))
}

// The colours of charts that carry no meaning of their own.
const (
	chartInk   = "#222222"
	chartRule  = "#dddddd"
	chartPaper = "#ffffff"
)

// heatFill returns the colour of a share from 0 to 1, and that of text on it.
// Only its lightness varies, so it reads the same to everyone and in grey.
func heatFill(share float64) (fill, ink string) {
	const blue = 4
	ink = "#000000"
	if share > 0.88 {
		ink = chartPaper
	}
	return shade(blue, 0.07+0.93*share), ink
}
