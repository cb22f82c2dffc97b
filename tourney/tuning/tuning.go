// Package tuning helps to make a bot stronger: it looks for the best values of a bot's
// numbers, and draws the balanced starts on which a change shows soonest.
//
// A tuning is a match of one bot. In each rotation two variants of it meet, called
// plus and minus, and the values move towards the winner's.
package tuning

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/journal"
	"github.com/tron/tron/tourney/match"
)

// Result is where a tuning stands.
type Result struct {
	Games           uint64
	Spec, StartSpec string // the bot with the tuned values, and with those that it began with
	Values          []value
	Steps           []uint64 // the games after which the courses are given: from 0 to all, in up to 20 steps
}

// A value is the result for one parameter, with its Name, Low, High and Start.
type value struct {
	parameter
	Value  float64   `json:"value"`  // the mean over the last quarter of the games
	Course []float64 `json:"course"` // not rounded to whole numbers
}

// settings are what the match keeps of a tuning. They hold every start, so that the
// course can be read without the bot or its defaults.
type settings struct {
	Version    int         `json:"version"`
	Parameters []parameter `json:"parameters"`
}

// A tuner is the [match.Variants] of a tuning.
type tuner struct {
	settings
	study      match.Study
	search     *spsa
	onRotation func(standing func() *Result) // may be nil
}

// Run tunes the one bot of a match. Each parameter is written NAME=LOW..HIGH, which ,start=VALUE may
// follow. OnRotation may be nil. Its argument works out where the tuning stands, which takes too long to
// be done every time. Errors are those of [match.Study.Run], and the result is nil if there is none.
func Run(ctx context.Context, s match.Study, parameters []string, o match.Options, onRotation func(func() *Result)) (*Result, error) {
	t := &tuner{settings: settings{Version: version}, study: s, onRotation: onRotation}
	if err := t.read(parameters); err != nil {
		return nil, journal.RefuseField("tune", "%v", err)
	}
	s.Tuning, _ = json.Marshal(t.settings) // Its numbers are finite.
	o.Variants = t.begin()
	r, err := s.Run(ctx, o)
	if r.Standings == nil {
		return nil, err
	}
	return t.result(), err
}

// Merge is [match.Merge] for a tuning.
func Merge(ctx context.Context, dir string, o match.Options) (*Result, error) {
	s, err := match.Open(dir)
	if err != nil {
		return nil, err
	}
	t := &tuner{study: s}
	if json.Unmarshal(s.Tuning, &t.settings) != nil || t.Version != version {
		return nil, journal.Refuse("%s holds no tuning of version %d; use a newer program", dir, version)
	}
	o.Variants = t.begin()
	r, err := match.Merge(ctx, dir, o)
	if r.Standings == nil {
		return nil, err
	}
	return t.result(), err
}

// read takes the parameters, sees that the bot takes their ranges, and gives each its start.
func (t *tuner) read(parameters []string) error {
	for _, text := range parameters {
		p, err := parseParameter(text)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(t.Parameters, func(other parameter) bool { return other.Name == p.Name }) {
			return fmt.Errorf("%s is given twice", p.Name)
		}
		t.Parameters = append(t.Parameters, p)
	}
	switch {
	case len(t.study.Bots) != 1:
		return fmt.Errorf("it is for one bot, which plays against variants of itself, and %d are given", len(t.study.Bots))
	case t.study.SPRT != nil:
		return errors.New("it cannot go with an SPRT; test the result afterwards, on new games")
	case len(parameters) == 0:
		return errors.New("there is nothing to tune")
	}
	given, err := bot.Parse(t.fillPlaceholders(t.values(low)))
	if err != nil {
		return err
	}
	for i, p := range t.Parameters {
		switch {
		case t.hasPlaceholder(p):
		case given.Command != nil:
			return fmt.Errorf("the command has no %s; write that where the value belongs", p.placeholder())
		case p.Real:
			return fmt.Errorf("the options of a bot are whole numbers; write the range of %s without points", p.Name)
		}
		t.Parameters[i].Start = new(t.startOf(p, given))
	}
	// A bot that takes both ends of the ranges takes all between.
	_, lowErr := t.variant(t.values(low))
	_, highErr := t.variant(t.values(high))
	return cmp.Or(lowErr, highErr)
}

func low(p parameter) float64   { return p.Low }
func high(p parameter) float64  { return p.High }
func start(p parameter) float64 { return *p.Start }

func (t *tuner) values(of func(parameter) float64) (values []float64) {
	for _, p := range t.Parameters {
		values = append(values, of(p))
	}
	return values
}

func (t *tuner) hasPlaceholder(p parameter) bool {
	return strings.Contains(t.study.Bots[0], p.placeholder())
}

func (t *tuner) startOf(p parameter, given bot.Spec) float64 {
	own := float64(given.Value(p.Name))
	switch {
	case p.Start != nil:
		return *p.Start
	case !t.hasPlaceholder(p) && p.Low <= own && own <= p.High:
		return own
	}
	return p.settle(p.at(0.5), 0.5)
}

func (t *tuner) fillPlaceholders(values []float64) string {
	text := t.study.Bots[0]
	for i, p := range t.Parameters {
		text = strings.ReplaceAll(text, p.placeholder(), plainNumber(values[i]))
	}
	return text
}

// variant returns the bot with a value for each parameter. With an error it still has its text.
func (t *tuner) variant(values []float64) (bot.Spec, error) {
	spec, first := bot.Parse(t.fillPlaceholders(values))
	for i, p := range t.Parameters {
		if !t.hasPlaceholder(p) {
			var err error
			spec, err = spec.With(p.Name, plainNumber(values[i]))
			first = cmp.Or(first, err)
		}
	}
	return spec, first
}

// pair returns two variants, ready to play. Their values lie within the ranges, which have been checked.
func (t *tuner) pair(plus, minus []float64) []bot.Spec {
	a, _ := t.variant(plus)
	b, _ := t.variant(minus)
	return []bot.Spec{a.WithMoveTime(t.study.MoveTime), b.WithMoveTime(t.study.MoveTime)}
}

func (t *tuner) begin() *tuner {
	shares := t.values(func(p parameter) float64 { return (*p.Start - p.Low) / (p.High - p.Low) })
	t.search = newSPSA(tourney.Seed(t.study.Seed, 0, 3), shares)
	return t
}

func (t *tuner) Extremes() []bot.Spec { return t.pair(t.values(low), t.values(high)) }

func (t *tuner) Of(ctx context.Context, rotation uint64) ([]bot.Spec, error) {
	plus, minus, err := t.search.trial(ctx, rotation)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(tourney.Seed(t.study.Seed, rotation, 4), 0))
	for i, p := range t.Parameters {
		dither := random.Float64()
		plus[i] = p.settle(p.at(plus[i]), dither)
		minus[i] = p.settle(p.at(minus[i]), dither)
	}
	return t.pair(plus, minus), nil
}

func (t *tuner) Report(rotation uint64, lead float64) {
	t.search.report(rotation, lead)
	if t.onRotation != nil {
		t.onRotation(t.result)
	}
}

func (t *tuner) result() *Result {
	const mostSteps = 20
	course := t.search.course // Only a report changes it, and those never overlap with this.
	rotations, seats := len(course)-1, cmp.Or(t.study.Seats, 2)
	r := &Result{Games: uint64(rotations * seats)}
	var values []float64
	for i, share := range estimate(course) {
		p := t.Parameters[i]
		values = append(values, p.settle(p.at(share), 0.5))
		r.Values = append(r.Values, value{parameter: p, Value: values[i]})
	}
	steps := min(rotations, mostSteps)
	for step := range steps + 1 {
		done := rotations * step / max(steps, 1)
		r.Steps = append(r.Steps, uint64(done*seats))
		for i := range r.Values {
			v := &r.Values[i]
			v.Course = append(v.Course, v.at(course[done][i]))
		}
	}
	tuned, _ := t.variant(values)
	first, _ := t.variant(t.values(start))
	r.Spec, r.StartSpec = tuned.String(), first.String()
	return r
}
