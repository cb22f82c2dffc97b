package bitboard

import (
	"fmt"
	"math/bits"
	"slices"
)

// Position is a game in progress, with the turns that led to it. Make one with
// [NewPosition] or [Position.Reset], and copy it with [Position.Clone].
type Position struct {
	setup Setup
	free  Set
	heads [MaxPlayers]Cell
	teams [MaxPlayers]uint32 // the players of each coalition, a bit each
	alive uint32
	mover int
	hash  uint64
	turns []turn
}

// turn holds what Unmake needs.
type turn struct {
	hash   uint64
	alive  uint32
	player uint8
	move   Move
}

// NewPosition returns the start of a game. Errors are of type [*SetupError].
func NewPosition(s Setup) (*Position, error) {
	p := new(Position)
	if err := p.Reset(s); err != nil {
		return nil, err
	}
	return p, nil
}

// Reset makes p the start of a game, reusing its memory. After an error, p
// must be reset again before it is used.
func (p *Position) Reset(s Setup) error {
	if err := s.check(&p.free); err != nil {
		return err
	}
	p.setup.copyFrom(s)
	copy(p.heads[:], s.Starts)
	clear(p.teams[:])
	for player, coalition := range s.Order {
		p.teams[coalition] |= 1 << player
	}
	p.alive = 1<<len(s.Order) - 1
	p.mover = s.First
	p.turns = p.turns[:0]
	p.hash = p.startHash()
	return nil
}

// Clone returns a copy that shares nothing with p.
func (p *Position) Clone() *Position {
	clone := *p
	clone.setup = Setup{}
	clone.setup.copyFrom(p.setup)
	clone.turns = slices.Clone(p.turns)
	return &clone
}

// Setup returns how the game began. Its slices are p's own: do not change them.
func (p *Position) Setup() Setup { return p.setup }

// Mover returns the player whose turn it is.
func (p *Position) Mover() int { return p.mover }

// Coalition returns the coalition that a player belongs to.
func (p *Position) Coalition(player int) int { return p.setup.Order[player] }

// Head returns the cell that a player stands on, or was eliminated on.
func (p *Position) Head(player int) Cell { return p.heads[player] }

// Alive reports whether a player is still in the game.
func (p *Position) Alive(player int) bool { return p.alive>>uint(player)&1 != 0 }

// Living returns the number of players that are still in the game.
func (p *Position) Living() int { return bits.OnesCount32(p.alive) }

// Free returns the cells that are neither walls nor trails.
func (p *Position) Free() Set { return p.free }

// Turns returns the number of turns played, eliminations included.
func (p *Position) Turns() int { return len(p.turns) }

// Turn returns who played turn i, counted from 0, and the move.
func (p *Position) Turn(i int) (player int, m Move) { return int(p.turns[i].player), p.turns[i].move }

// Line returns the moves played.
func (p *Position) Line() Line {
	line := make(Line, len(p.turns))
	for i, t := range p.turns {
		line[i] = t.move
	}
	return line
}

// Over reports whether all living players, if there are any, are of one coalition.
func (p *Position) Over() bool {
	return p.alive == 0 || p.alive&^p.teams[p.leader()] == 0 && !p.midRound()
}

// leader returns the coalition of the lowest living player.
func (p *Position) leader() int { return p.setup.Order[bits.TrailingZeros32(p.alive)] }

// Winner returns the coalition that has won, if one has. A draw has none.
func (p *Position) Winner() (coalition int, ok bool) {
	if !p.Over() || p.alive == 0 {
		return 0, false
	}
	return p.leader(), true
}

// Moves returns the mover's steps. If there are none, it must play [Out].
func (p *Position) Moves() MoveSet {
	x, y := uint(p.heads[p.mover].X)%MaxSide, uint(p.heads[p.mover].Y)%MaxSide
	moves := p.free[y]>>1>>x&1<<Right | p.free[y]<<1>>x&1<<Left
	if y < MaxSide-1 {
		moves |= p.free[y+1] >> x & 1 << Up
	}
	if y > 0 {
		moves |= p.free[y-1] >> x & 1 << Down
	}
	if p.midRound() {
		return MoveSet(moves) | p.headOn()
	}
	return MoveSet(moves)
}

// Make plays a move without checking it. The game must not be over, and m must
// be one of [Position.Moves] or [Out], which gives up if there are others.
func (p *Position) Make(m Move) {
	player := p.mover
	from, headOn := p.heads[player], p.midRound() && p.headOn().Has(m)
	p.turns = append(p.turns, turn{p.hash, p.alive, uint8(player), m})
	p.heads[player] = from.Step(m)
	switch {
	case headOn:
		p.alive = 0
		p.hash ^= headKey(player, squareOf(from)) ^ headKey(1-player, squareOf(p.heads[player]))
	case m == Out:
		p.alive &^= 1 << player
		if p.hash ^= headKey(player, squareOf(from)); p.setup.Rules == CodinGame {
			p.toggleTrail(player)
		}
	default:
		p.free.toggle(p.heads[player])
		p.hash ^= stepKey(player, squareOf(from), squareOf(p.heads[player]))
	}
	if p.alive != 0 {
		p.mover = (player + 1 + bits.TrailingZeros32(bits.RotateLeft32(p.alive, -player-1))) % MaxPlayers
	}
	p.hash ^= moverKey(player) ^ moverKey(p.mover)
}

// Unmake takes back the last turn. There must be one.
func (p *Position) Unmake() {
	last := p.turns[len(p.turns)-1]
	p.turns = p.turns[:len(p.turns)-1]
	p.mover = int(last.player)
	if last.move != Out && p.alive != 0 { // with nobody left, the step was into the other's cell
		p.free.toggle(p.heads[p.mover])
	} else if last.move == Out && p.setup.Rules == CodinGame {
		p.toggleTrail(p.mover)
	}
	p.hash, p.alive = last.hash, last.alive
	p.heads[p.mover] = p.heads[p.mover].Step(last.move.Opposite())
}

// Play makes the moves in turn. It stops with an error at the first that the
// rules forbid. Only the classic rules forbid [Out] to a player that has a step.
func (p *Position) Play(line ...Move) error {
	for _, m := range line {
		moves := p.Moves()
		switch {
		case p.Over():
			return fmt.Errorf("move %d (%v) comes after the end of the game", len(p.turns)+1, m)
		case moves == 0 && m != Out:
			return fmt.Errorf("move %d (%v) is illegal: player %d at %v is shut in, and can only play x", len(p.turns)+1, m, p.mover, p.heads[p.mover])
		case m == Out && p.setup.Rules != Classic:
		case moves != 0 && !moves.Has(m):
			return fmt.Errorf("move %d (%v) is illegal: player %d at %v can play one of %v", len(p.turns)+1, m, p.mover, p.heads[p.mover], moves)
		}
		p.Make(m)
	}
	return nil
}
