package tourney

// Seed derives the seed of one job from the seed of the whole run and the job's
// place in it. Stored studies depend on it never changing.
func Seed(seed uint64, place ...uint64) uint64 {
	seed = mix(seed)
	for _, n := range place {
		seed = mix(seed + n)
	}
	return seed
}

// mix is the SplitMix64 step.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
