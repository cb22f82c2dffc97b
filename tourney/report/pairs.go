package report

// This file pairs the games that a sweep plays from one start at different depths.

// A step is one side searching deeper than in the games of a key.
type step struct {
	from   key
	deeper side
	to     uint16
}

type pairCount struct{ pairs, gained, lost, repeats uint64 }

// A ladder is the games of a run that differ only in one side's depth, which rises.
type ladder struct{ first, latest rung }

type rung struct {
	outcome
	depth uint16
}

// A pairing counts the steps that end in one kind of game. Nearly all come
// from the same depth, so it keeps their count at hand.
type pairing struct {
	step
	counts map[step]*pairCount
	count  *pairCount
}

func (p *pairing) add(from rung, to outcome) {
	depth := &p.from.soloDepth
	if p.deeper == coalition {
		depth = &p.from.coalitionDepth
	}
	if p.count == nil || *depth != from.depth {
		*depth = from.depth
		p.count = entry(p.counts, p.step)
	}
	p.count.pairs++
	p.count.gained += to.won &^ from.won
	p.count.lost += from.won &^ to.won
	if to.repeat {
		p.count.repeats++
	}
}

// A climb is where one kind of game stands on one side's ladder.
type climb struct {
	*ladder
	fromLatest, fromFirst pairing
}

func (t *tally) newClimb(k key, deeper side) climb {
	s, fixed := step{k.only(byCoalitionSize | byDepths), deeper, k.soloDepth}, k.only(byCoalitionDepth)
	if deeper == coalition {
		s.to, fixed = k.coalitionDepth, k.only(bySoloDepth)
	}
	return climb{entry(t.ladders, fixed), pairing{step: s, counts: t.steps}, pairing{step: s, counts: t.leaps}}
}

func (c *climb) add(o outcome) {
	game := rung{o, c.fromLatest.to}
	if c.latest.run == o.run && game.depth < firstBot {
		c.fromLatest.add(c.latest, o)
		c.fromFirst.add(c.first, o)
	} else {
		c.first = game
	}
	c.latest = game
}
