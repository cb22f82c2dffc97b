// Package network is the small neural network that rates positions for the strong bot,
// with its file format and its training. It knows no game: it sees only numbers that
// describe each pair of living players.
//
//	each pair    Inputs -> 2 x width, ReLU    one half for each of the two players
//	each player  the sum of its halves -> width, ReLU -> two logits
//
// Results are the same to the last bit on every CPU. For that, each product is rounded
// by a conversion to float32, without which Go may fuse it with an addition.
package network

// The sizes of a network.
const (
	MaxPlayers = 4
	Inputs     = 100
	maxPairs   = MaxPlayers * (MaxPlayers - 1) / 2
	width      = 32
)

type vector [width]float32

// A Network is its weights, as rows of one matrix.
type Network [rows]vector

// Where each layer's rows start.
const (
	pairRows   = 0                      // Inputs for a pair's earlier player, and as many for its later one
	playerRows = pairRows + 2*Inputs    // one for each unit of the pair layer, and then the bias
	firstRow   = playerRows + width + 1 // the logit of coming first
	shareRow   = firstRow + 1           // the logit of the share of rivals outlasted
	rows       = shareRow + 1
)

// Set holds a network for each kind of game.
type Set [Kinds]Network

// Kind is a kind of game.
type Kind int

// The kinds.
const (
	Duel         Kind = iota // two players who move in turn
	Simultaneous             // two who move at once
	Melee                    // three or four, whose trails vanish
	Kinds
)

// Pair describes two players. One of its numbers must be a constant, for the bias.
type Pair [Inputs]float32

// Pairs returns the players of each pair, the earlier mover first.
func Pairs(players int) [][2]int { return pairs[:players*(players-1)/2] }

var pairs = [maxPairs][2]int{{0, 1}, {0, 2}, {1, 2}, {0, 3}, {1, 3}, {2, 3}}

// Forecast is how a game will end for each living player.
type Forecast struct {
	First [MaxPlayers]float32 // the chance of coming first
	Share [MaxPlayers]float32 // of its living rivals, those that it will outlast
}

// A unit is one player's way through the player layer.
type unit struct {
	in  [width + 1]float32
	out vector
}

func (u *unit) sum() *vector { return (*vector)(u.in[:]) }

func (n *Network) pairLayer(sum *vector, pair *Pair, side int) {
	addProduct(sum, pair[:], n[pairRows+side*Inputs:][:Inputs], 0)
}

func (n *Network) playerLayer(u *unit) {
	u.in[width] = 1
	addProduct(&u.out, u.in[:], n[playerRows:firstRow], 0)
}

// Lead returns the log-odds that the earlier of the only two players wins.
func (n *Network) Lead(pair *Pair) float32 {
	var units [2]unit
	for side := range units {
		n.pairLayer(units[side].sum(), pair, side)
		n.playerLayer(&units[side])
	}
	return dot(&units[0].out, &n[firstRow]) - dot(&units[1].out, &n[firstRow])
}

// Forecast rates a position from its pairs, in the order of [Pairs].
func (n *Network) Forecast(players int, described []Pair) Forecast {
	var units [MaxPlayers]unit
	for i, pair := range Pairs(players) {
		for side, player := range pair {
			n.pairLayer(units[player].sum(), &described[i], side)
		}
	}
	return n.finish(units[:players])
}

// finish takes the sums of the pair layer through the rest of the network.
func (n *Network) finish(units []unit) (f Forecast) {
	var logits [MaxPlayers]float32
	top := noFloor
	for i := range units {
		n.playerLayer(&units[i])
		logits[i] = dot(&units[i].out, &n[firstRow])
		top = max(top, logits[i])
		f.Share[i] = Sigmoid(dot(&units[i].out, &n[shareRow]))
	}
	var total float32
	for i := range units {
		f.First[i] = exp(logits[i] - top)
		total += f.First[i]
	}
	for i := range units {
		f.First[i] /= total
	}
	return f
}
