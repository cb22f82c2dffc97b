package network

import (
	"math"
	"math/rand/v2"
)

// Sample is a position, and what a network should say of it.
type Sample struct {
	Kind    Kind
	Players int
	Pairs   []Pair
	Target  Forecast
}

// Randomize gives a network the small random weights that training starts from.
func (n *Network) Randomize(random *rand.Rand) {
	for row := range n {
		for i := range width {
			n[row][i] = float32(random.IntN(2001)-1000) / 5000
		}
	}
}

// Batch is the number of samples in a step of training.
const Batch = 128

// A Trainer fits one network to samples: it lowers the cross-entropy of both outputs, by Adam.
type Trainer struct {
	Network *Network

	gradient       Network
	mean, variance Network       // of the gradients so far, fading
	backwards      [width]vector // the player layer, transposed

	// A layer's gradient is the product of its inputs and its errors over the whole batch.
	pairInputs   [Inputs][Batch*maxPairs + padding]float32
	pairErrors   [2][Batch * maxPairs]vector
	playerInputs [width + 1][Batch*MaxPlayers + padding]float32
	playerErrors [Batch * MaxPlayers]vector
	pairs, units int // so far in the batch
}

// padding keeps the columns of a matrix from all falling into one set of the cache.
const padding = 16

// Step learns from a batch. It returns the mean squared error of the chances of coming first, before that.
func (t *Trainer) Step(batch *[Batch]*Sample, rate float32) (squaredError float32) {
	squaredError = t.findGradient(batch[:])
	for row := range t.Network {
		for i, slope := range &t.gradient[row] {
			mean, variance := &t.mean[row][i], &t.variance[row][i]
			*mean += float32(0.1 * (slope - *mean))
			*variance += float32(0.005 * (float32(slope*slope) - *variance))
			t.Network[row][i] -= rate * *mean / float32(math.Sqrt(float64(*variance+1e-6)))
		}
	}
	return squaredError / Batch
}

func (t *Trainer) findGradient(batch []*Sample) (squaredError float32) {
	t.gradient, t.pairs, t.units = Network{}, 0, 0
	for in := range width {
		for out := range width {
			t.backwards[out][in] = t.Network[playerRows+in][out]
		}
	}
	for _, s := range batch {
		squaredError += t.backpropagate(s)
	}
	for side := range 2 {
		for i := range Inputs {
			addProduct(&t.gradient[pairRows+side*Inputs+i], t.pairInputs[i][:t.pairs], t.pairErrors[side][:], noFloor)
		}
	}
	for i := range t.playerInputs {
		addProduct(&t.gradient[playerRows+i], t.playerInputs[i][:t.units], t.playerErrors[:], noFloor)
	}
	return squaredError
}

// backpropagate notes the inputs and the errors of each layer for one sample.
func (t *Trainer) backpropagate(s *Sample) (squaredError float32) {
	var halves [maxPairs][2]vector
	var units [MaxPlayers]unit
	for i, pair := range Pairs(s.Players) {
		for side, player := range pair {
			t.Network.pairLayer(&halves[i][side], &s.Pairs[i], side)
			for j, x := range &halves[i][side] {
				units[player].in[j] += x
			}
		}
	}
	got := t.Network.finish(units[:s.Players])

	var sumErrors [MaxPlayers]vector
	for player := range s.Players {
		first := got.First[player] - s.Target.First[player]
		var share float32
		if s.Players > 2 { // With two, it is the chance of coming first.
			share = got.Share[player] - s.Target.Share[player]
		}
		squaredError += float32(first * first)
		t.backpropagatePlayer(&units[player], first, share, &sumErrors[player])
	}
	for i, pair := range Pairs(s.Players) {
		for j, x := range &s.Pairs[i] {
			t.pairInputs[j][t.pairs] = x
		}
		for side, player := range pair {
			errors := &t.pairErrors[side][t.pairs]
			*errors = sumErrors[player]
			errors.keepActive(&halves[i][side])
		}
		t.pairs++
	}
	return squaredError
}

// backpropagatePlayer takes the errors of a player's two logits back to those of its sum.
func (t *Trainer) backpropagatePlayer(u *unit, first, share float32, sumErrors *vector) {
	errors := &t.playerErrors[t.units]
	*errors = vector{}
	addProduct(errors, []float32{first, share}, t.Network[firstRow:], noFloor)
	errors.keepActive(&u.out)
	addProduct(&t.gradient[firstRow], []float32{first}, []vector{u.out}, noFloor)
	addProduct(&t.gradient[shareRow], []float32{share}, []vector{u.out}, noFloor)
	addProduct(sumErrors, errors[:], t.backwards[:], noFloor)
	for i, x := range &u.in {
		t.playerInputs[i][t.units] = x
	}
	t.units++
}

// keepActive clears the errors of the units that a ReLU has cut off. A branch here would be mispredicted half of the time.
func (errors *vector) keepActive(outputs *vector) {
	for i, x := range outputs {
		active := uint32(-int32(math.Float32bits(x)) >> 31)
		errors[i] = math.Float32frombits(math.Float32bits(errors[i]) & active)
	}
}
