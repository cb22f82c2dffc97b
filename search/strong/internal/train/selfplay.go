package main

import (
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/learned"
	"github.com/tron/tron/search/strong/internal/network"
)

const (
	keepEvery     = 4 // Of so many positions of a melee one becomes a sample, since neighbours are much alike.
	sidestepEvery = 3 // Of so many samples one gets another, from after a random move.

	// These are the λ of TD(λ), for each turn.
	duelLambda  = 0.8
	meleeLambda = 0.94
)

// strayEvery is the mean number of turns between random moves, by the number of players.
var strayEvery = [...]int{2: 40, 3: 80, 4: 160}

// A selfPlay is one game of the networks against themselves.
type selfPlay struct {
	lookahead
	random  *rand.Rand
	lessons []lesson
	samples []network.Sample
	places  [4]float32 // the rivals outlasted by each player that is out, with empty seats among them
}

// A lesson is one position of a game.
type lesson struct {
	found   learned.Outlook // by looking ahead
	lambda  float32         // how much of its target comes from the later positions
	sample  network.Sample  // without pairs if it is not kept
	players [4]int          // of the sample, in its order
}

// playGame plays from p to the end, and returns what the networks can learn from that.
func playGame(p *bitboard.Position, e *learned.Evaluator, random *rand.Rand) []network.Sample {
	s := selfPlay{lookahead: lookahead{p, e, p.Setup().Rules == bitboard.Challenge2010}, random: random}
	for !s.decided() {
		s.playTurn()
	}
	s.learnFromEnd()
	return s.samples
}

// decided reports whether the game is over, or its last two players cannot reach each other.
func (s *selfPlay) decided() bool {
	s.evaluator.Reset(s.position)
	return s.position.Over() || s.position.Living() == 2 && !s.evaluator.Divide(s.position)
}

func (s *selfPlay) playTurn() {
	p := s.position
	if p.Moves() == 0 && !s.simultaneous {
		s.places[p.Mover()] = float32(4 - p.Living())
		p.Make(bitboard.Out)
		return
	}
	keep := p.Living() == 2 || s.oneIn(keepEvery)
	l, moves := s.study(keep)
	if keep && s.oneIn(sidestepEvery) {
		s.sidestep()
	}
	if s.oneIn(strayEvery[p.Living()]) {
		l.lambda = 0 // What follows a random move says nothing about the position.
		s.moveAtRandom()
	} else {
		for _, m := range moves {
			p.Make(m)
		}
	}
	l.found.Add(&learned.Outlook{Outlasted: s.places}, 1)
	s.lessons = append(s.lessons, l)
}

func (s *selfPlay) oneIn(n int) bool { return s.random.IntN(n) == 0 }

func (s *selfPlay) study(keep bool) (l lesson, moves bitboard.Line) {
	if keep {
		l.sample, l.players = s.evaluator.Sample(s.position)
	}
	if s.position.Living() == 2 {
		l.lambda = duelLambda
		l.found, moves = s.duel()
	} else {
		l.lambda = meleeLambda
		l.found, moves = s.melee()
	}
	return l, moves
}

// sidestep learns from the position after a random move, for a search meets many that no good game does.
func (s *selfPlay) sidestep() {
	p := s.position
	turns := p.Turns()
	s.moveAtRandom()
	if !s.decided() && p.Moves() != 0 {
		l, _ := s.study(true)
		s.keep(&l, &l.found)
	}
	for p.Turns() > turns {
		p.Unmake()
	}
}

// moveAtRandom moves one player, or both if they move at once.
func (s *selfPlay) moveAtRandom() {
	for first := true; first || s.midRound(); first = false {
		moves := slices.Collect(choices(s.position).All())
		s.position.Make(moves[s.random.IntN(len(moves))])
	}
}

// learnFromEnd gives each lesson its target by TD(λ): a mean of what was found later, fading with distance.
func (s *selfPlay) learnFromEnd() {
	later := s.outlook()
	later.Add(&learned.Outlook{Outlasted: s.places}, 1)
	for i := len(s.lessons) - 1; i >= 0; i-- {
		l := &s.lessons[i]
		var target learned.Outlook
		target.Add(&l.found, 1-l.lambda)
		target.Add(&later, l.lambda)
		s.keep(l, &target)
		later = target
	}
}

func (s *selfPlay) keep(l *lesson, target *learned.Outlook) {
	if l.sample.Pairs == nil {
		return
	}
	living := l.sample.Players
	for i, player := range l.players[:living] {
		l.sample.Target.First[i] = target.First[player]
		l.sample.Target.Share[i] = (target.Outlasted[player] - float32(4-living)) / float32(living-1)
	}
	s.samples = append(s.samples, l.sample)
}
