package network

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomSample(r *rand.Rand, players int) *Sample {
	s := &Sample{Players: players, Pairs: make([]Pair, len(Pairs(players)))}
	for i := range s.Pairs {
		for j := range s.Pairs[i] {
			s.Pairs[i][j] = 2*r.Float32() - 1
		}
		s.Pairs[i][0] = 1
	}
	s.Target.First[r.IntN(players)] = 1
	for player := range players {
		s.Target.Share[player] = r.Float32()
	}
	return s
}

func TestAssemblyEqualsGoToTheLastBit(t *testing.T) {
	r, n := rand.New(rand.NewPCG(1, 1)), new(Network)
	n.Randomize(r)
	for length := range Inputs + 1 {
		for _, floor := range []float32{0, noFloor} {
			in := randomSample(r, 2).Pairs[0][:length]
			got, want := n[length], n[length]
			addProduct(&got, in, n[:], floor)
			addProductGo(&want, in, n[:], floor)
			if got != want {
				t.Fatalf("%d inputs, floor %v: %v, want %v", length, floor, got, want)
			}
		}
	}
}

func TestExp(t *testing.T) {
	for x := -30.0; x <= 30; x += 0.0625 {
		if got, want := float64(exp(float32(x))), math.Exp(x); math.Abs(got/want-1) > 1e-4 {
			t.Errorf("exp(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestLeadIsTheForecastForTwo(t *testing.T) {
	r, n := rand.New(rand.NewPCG(2, 2)), new(Network)
	n.Randomize(r)
	for range 50 {
		s := randomSample(r, 2)
		got, want := Sigmoid(n.Lead(&s.Pairs[0])), n.Forecast(2, s.Pairs).First[0]
		if math.Abs(float64(got-want)) > 1e-4 {
			t.Fatalf("the lead gives %v, and the forecast %v", got, want)
		}
	}
}

func crossEntropy(n *Network, batch []*Sample) (sum float64) {
	for _, s := range batch {
		f := n.Forecast(s.Players, s.Pairs)
		for player := range s.Players {
			sum -= float64(s.Target.First[player]) * math.Log(float64(f.First[player]))
			if got, want := float64(f.Share[player]), float64(s.Target.Share[player]); s.Players > 2 {
				sum -= want*math.Log(got) + (1-want)*math.Log(1-got)
			}
		}
	}
	return sum
}

func TestGradientEqualsFiniteDifferences(t *testing.T) {
	r, n := rand.New(rand.NewPCG(3, 3)), new(Network)
	n.Randomize(r)
	batch := []*Sample{randomSample(r, 2), randomSample(r, 3), randomSample(r, 4)}
	trainer := &Trainer{Network: n}
	trainer.findGradient(batch)
	const nudge = 0.002
	for _, layer := range [][2]int{{pairRows, playerRows}, {playerRows, firstRow}, {firstRow, rows}} {
		var miss, size float64
		for range 200 {
			row, i := layer[0]+r.IntN(layer[1]-layer[0]), r.IntN(width)
			plus, minus := *n, *n
			plus[row][i] += nudge
			minus[row][i] -= nudge
			slope := (crossEntropy(&plus, batch) - crossEntropy(&minus, batch)) / (2 * nudge)
			miss += math.Abs(slope - float64(trainer.gradient[row][i]))
			size += math.Abs(slope)
		}
		if miss >= size/50 {
			t.Errorf("rows %v: slopes of %.3f in all are missed by %.3f", layer, size, miss)
		}
	}
}

func TestTrainingFindsTheInputThatDecides(t *testing.T) {
	r, n := rand.New(rand.NewPCG(4, 4)), new(Network)
	n.Randomize(r)
	trainer := &Trainer{Network: n}
	var squaredError float32
	for range 100 {
		var batch [Batch]*Sample
		for i := range batch {
			batch[i] = randomSample(r, 2)
			chance := Sigmoid(5 * batch[i].Pairs[0][7])
			batch[i].Target.First = [MaxPlayers]float32{chance, 1 - chance}
		}
		squaredError = trainer.Step(&batch, 0.005)
	}
	if squaredError > 0.03 { // Guessing gives 0.3.
		t.Errorf("the squared error is still %v", squaredError)
	}
}

func TestFile(t *testing.T) {
	s := new(Set)
	s[Melee].Randomize(rand.New(rand.NewPCG(5, 5)))
	file, err := s.Encode()
	if err != nil {
		t.Fatal(err)
	}
	if back, err := Decode(file); err != nil || *back != *s {
		t.Errorf("the file reads back differently: %v", err)
	}
	for _, damaged := range [][]byte{nil, file[1:], file[:len(file)-1], append(file, 0)} {
		if _, err := Decode(damaged); err == nil {
			t.Errorf("a file of %d bytes is read", len(damaged))
		}
	}
}
