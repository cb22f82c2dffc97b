package bitboard

// A position's hash is a Zobrist key: the exclusive or of a key for the setup, one for each
// trail cell, one for each living head and one for the mover. Keys are computed,
// not looked up, so that no table has to be filled at start-up.

// mix is the SplitMix64 step: a bijection that spreads every bit over the word.
func mix(x uint64) uint64 {
	x = (x + 1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func blockedKey(s Square) uint64          { return mix(1<<32 | uint64(s)) }
func headKey(player int, s Square) uint64 { return mix(2<<32 | uint64(player)<<16 | uint64(s)) }
func moverKey(player int) uint64          { return mix(3<<32 | uint64(player)) }

// stepKey is what one step changes, apart from the mover.
func stepKey(player int, from, to Square) uint64 {
	return blockedKey(to) ^ headKey(player, from) ^ headKey(player, to)
}

// startHash returns the hash of a game that has yet to begin.
func (p *Position) startHash() uint64 {
	hash := mix(4<<32 | uint64(p.setup.Height))
	for _, row := range p.free[:p.setup.Height] {
		hash = mix(hash ^ row)
	}
	for _, coalition := range p.setup.Order {
		hash = mix(hash ^ uint64(coalition))
	}
	for player, c := range p.setup.Starts {
		hash ^= headKey(player, squareOf(c))
	}
	return hash ^ moverKey(p.mover)
}

// Hash returns a 64-bit key of the start, the blocked cells, the living players,
// their heads and the mover, but not of the rules. It is kept up to date move by move.
func (p *Position) Hash() uint64 { return p.hash }
