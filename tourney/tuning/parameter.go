package tuning

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A parameter is a number to tune: an option of a built-in bot, or a placeholder {NAME} in a spec.
type parameter struct {
	Name string  `json:"name"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	Real bool    `json:"real,omitzero"` // it need not be a whole number

	// Start is nil for the option's value in the spec, or if that is not in the range, for the middle.
	Start *float64 `json:"start,omitempty"`
}

// maxParameter keeps whole numbers exact.
const maxParameter = 1e15

// parseParameter reads NAME=LOW..HIGH, which ,start=VALUE may follow. The parameter is real if a
// number is written with a point or an exponent.
func parseParameter(text string) (parameter, error) {
	const number = `\s*([-+]?(?:\d+\.\d+|\.\d+|\d+)(?:[eE][-+]?\d+)?)\s*`
	const pattern = `^\s*([\w-]+)\s*=` + number + `\.\.` + number + `(?:,\s*start\s*=` + number + `)?$`
	parts := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if parts == nil || strings.Contains(text, "...") {
		return parameter{}, fmt.Errorf("%q is not allowed; give NAME=LOW..HIGH, as in margin=0..2000 or risk=0.0..1.5,start=0.3", text)
	}
	value := func(text string) float64 {
		x, _ := strconv.ParseFloat(text, 64) // A number that is too large becomes infinite, which check refuses.
		return x
	}
	p := parameter{Name: parts[1], Low: value(parts[2]), High: value(parts[3])}
	p.Real = strings.ContainsAny(parts[2]+parts[3]+parts[4], ".eE")
	if parts[4] != "" {
		p.Start = new(value(parts[4]))
	}
	return p, p.check()
}

func (p parameter) check() error {
	switch {
	case !(-maxParameter <= p.Low && p.Low < p.High && p.High <= maxParameter):
		return fmt.Errorf("%s cannot go from %v to %v; give the smaller first, and keep within ±%v", p.Name, p.Low, p.High, maxParameter)
	case p.Start != nil && !(p.Low <= *p.Start && *p.Start <= p.High):
		return fmt.Errorf("%s cannot start at %v, outside its range of %v to %v", p.Name, *p.Start, p.Low, p.High)
	}
	return nil
}

func (p parameter) placeholder() string { return "{" + p.Name + "}" }

// at returns the value at a share of the range, to about four digits of that.
func (p parameter) at(share float64) float64 {
	exact := p.Low + float64(share*(p.High-p.Low)) // The conversion forbids fusing, so all CPUs agree.
	decimals := max(4-int(math.Floor(math.Log10(p.High-p.Low))), 0)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'f', decimals, 64), 64)
	return min(max(rounded, p.Low), p.High)
}

// settle returns a value that the bot can take. A whole number is rounded up if its fraction and the
// dither make 1. With a random dither it is right on average, so even a range of 0..1 can be tuned.
func (p parameter) settle(value, dither float64) float64 {
	if p.Real {
		return value
	}
	return min(math.Floor(value+dither), p.High)
}

// plainNumber writes a number as every language reads it, with no exponent and no negative zero.
func plainNumber(x float64) string { return strconv.FormatFloat(x+0, 'f', -1, 64) }
