package rgb

import (
	"hash/fnv"
	"slices"
)

// A draw says which chances a pairing gets. It goes by the names of the two
// programs, and not by their places in the field.
type draw struct {
	number uint64 // goes into the seed
	first  int    // which of the two plays the first side
}

// drawOf says where a game takes its chance from. That must not depend on who else has entered.
// So two built-in programs get the number of their pairing among all built-in ones, and
// any others a hash of their names.
func drawOf(builtIn []Program, a, b string) (d draw) {
	place := func(name string) int {
		return slices.IndexFunc(builtIn, func(p Program) bool { return p.Name == name })
	}
	i, j := place(a), place(b)
	if i > j || i == j && a > b {
		i, j, a, b, d.first = j, i, b, a, 1
	}
	if i >= 0 && i != j {
		before := i*len(builtIn) - i*(i+1)/2 // The programs before i have so many pairings.
		d.number = uint64(before + j - i - 1)
		return d
	}
	hash := fnv.New64a()
	hash.Write([]byte(a + "\x00" + b))
	d.number = hash.Sum64()
	return d
}
