package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/bot"
	"github.com/tron/tron/tourney/internal/spsa"
)

// Tuning makes a match a search for the best values of its one bot, by SPSA. In each rotation
// two variants of that bot meet, called plus and minus, and the values move towards the winner's.
type Tuning struct {
	Version    int         `json:"version"` // of the method; 0 for the current one
	Parameters []Parameter `json:"parameters"`
}

// Tuned is where a tuning stands.
type Tuned struct {
	Spec, StartSpec string // the bot with the tuned values, and with those that it began with
	Values          []TunedValue
	Games           []uint64 // after which the courses are given: from 0 to all, in up to 20 steps
}

// TunedValue is the result for one parameter.
type TunedValue struct {
	Parameter           // with its Start filled in
	Value     float64   `json:"value"`  // the mean over the last quarter of the games
	Course    []float64 `json:"course"` // not rounded to whole numbers
}

// The variants that meet in a tuning, as the bots of its plan.
var variantNames = [...]string{"plus", "minus"}

// readTuning checks the parameters, and makes the plan's bots the two variants at their start.
func (p *plan) readTuning() error {
	t := Tuning{cmp.Or(p.Tuning.Version, spsa.Version), slices.Clone(p.Tuning.Parameters)}
	switch {
	case t.Version != spsa.Version:
		return fault("tune", "the tuning has version %d, and this program knows %d; use a newer one", t.Version, spsa.Version)
	case len(p.Bots) != 1:
		return fault("tune", "it is for one bot, which plays against variants of itself, and %d are given", len(p.Bots))
	case p.SPRT != nil:
		return fault("tune", "it cannot go with an SPRT; test the result afterwards, on new games")
	case len(t.Parameters) == 0:
		return fault("tune", "there is nothing to tune")
	}
	p.Tuning = &t
	var lows, highs []float64
	for i, param := range t.Parameters {
		if err := param.check(); err != nil {
			return fault("tune", "%v", err)
		}
		if slices.ContainsFunc(t.Parameters[:i], func(other Parameter) bool { return other.Name == param.Name }) {
			return fault("tune", "%s is given twice", param.Name)
		}
		lows = append(lows, param.Low)
		highs = append(highs, param.High)
	}
	if err := p.settleStarts(lows, highs); err != nil {
		return fault("tune", "%v", err)
	}
	return nil
}

// settleStarts sees that the bot takes the ranges, and gives every parameter its start. Those are
// stored with the tuning, so that its course can be read without the bot or its defaults.
func (p *plan) settleStarts(lows, highs []float64) error {
	given, err := bot.Parse(p.fillPlaceholders(lows))
	if errors.Is(err, bot.ErrUnknown) {
		p.unknown = err
	} else if err != nil {
		return err
	}
	for i, param := range p.Tuning.Parameters {
		switch {
		case p.hasPlaceholder(param):
		case given.Command != nil:
			return fmt.Errorf("the command has no %s; write that where the value belongs", param.placeholder())
		case param.Real:
			return fmt.Errorf("the options of a bot are whole numbers; write the range of %s without points", param.Name)
		}
		p.Tuning.Parameters[i].Start = new(p.startValue(param, given))
	}
	// A bot that takes both ends of the ranges takes all between.
	if _, err := p.variants(lows, highs); err != nil {
		return err
	}
	p.specs, err = p.variants(p.startValues(), p.startValues())
	return err
}

func (p *plan) hasPlaceholder(param Parameter) bool {
	return strings.Contains(p.Bots[0], param.placeholder())
}

func (p *plan) startValue(param Parameter, given bot.Spec) float64 {
	own := float64(given.Value(param.Name))
	switch {
	case param.Start != nil:
		return *param.Start
	case !p.hasPlaceholder(param) && param.Low <= own && own <= param.High:
		return own
	}
	return param.settle(param.at(0.5), 0.5)
}

func (p *plan) startValues() (values []float64) {
	for _, param := range p.Tuning.Parameters {
		values = append(values, *param.Start)
	}
	return values
}

func (p *plan) fillPlaceholders(values []float64) string {
	text := p.Bots[0]
	for i, param := range p.Tuning.Parameters {
		text = strings.ReplaceAll(text, param.placeholder(), plainNumber(values[i]))
	}
	return text
}

// variant returns the bot with a value for each parameter. It need not be registered.
func (p *plan) variant(values []float64) (bot.Spec, error) {
	text := p.fillPlaceholders(values)
	for i, param := range p.Tuning.Parameters {
		if p.hasPlaceholder(param) {
			continue
		}
		separator := ":"
		if strings.Contains(text, ":") {
			separator = ","
		}
		text += separator + param.Name + "=" + plainNumber(values[i]) // Of two values for an option, the later counts.
	}
	spec, err := bot.Parse(text)
	if errors.Is(err, bot.ErrUnknown) {
		return spec, nil
	}
	return spec, err
}

// variants returns plus and minus, ready to play.
func (p *plan) variants(plus, minus []float64) (specs []bot.Spec, err error) {
	for i, values := range [][]float64{plus, minus} {
		spec, err := p.variant(values)
		if err != nil {
			return nil, err
		}
		spec.Name = variantNames[i]
		specs = append(specs, spec.WithMoveTime(p.MoveTime))
	}
	return specs, nil
}

func (p *plan) newTuner() *spsa.Tuner {
	var shares []float64
	for _, param := range p.Tuning.Parameters {
		shares = append(shares, (*param.Start-param.Low)/(param.High-param.Low))
	}
	return spsa.New(tourney.Seed(p.Seed, 0, 3), shares)
}

// specsOf returns the bots of a rotation. In a tuning it waits for the earlier results that they rest on.
func (t *tally) specsOf(ctx context.Context, job uint64) ([]bot.Spec, error) {
	if t.tuner == nil {
		return t.specs, nil
	}
	plus, minus, err := t.tuner.Trial(ctx, job)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(tourney.Seed(t.Seed, job, 4), 0))
	for i, param := range t.Tuning.Parameters {
		dither := random.Float64()
		plus[i] = param.settle(param.at(plus[i]), dither)
		minus[i] = param.settle(param.at(minus[i]), dither)
	}
	return t.variants(plus, minus)
}

// tuned returns where the tuning stands.
func (t *tally) tuned() *Tuned {
	const mostSteps = 20
	course := t.tuner.Course()
	rotations := len(course) - 1
	var r Tuned
	var values []float64
	for i, share := range spsa.Estimate(course) {
		param := t.Tuning.Parameters[i]
		values = append(values, param.settle(param.at(share), 0.5))
		r.Values = append(r.Values, TunedValue{Parameter: param, Value: values[i]})
	}
	steps := min(rotations, mostSteps)
	for step := range steps + 1 {
		done := rotations * step / max(steps, 1)
		r.Games = append(r.Games, uint64(done*t.Seats))
		for i := range r.Values {
			v := &r.Values[i]
			v.Course = append(v.Course, v.at(course[done][i]))
		}
	}
	// These values lie within the ranges, which have been checked.
	tuned, _ := t.variant(values)
	start, _ := t.variant(t.startValues())
	r.Spec, r.StartSpec = tuned.String(), start.String()
	return &r
}
