package learned

// An Outlook is how a game will end for each player, by its number.
type Outlook struct {
	First     [4]float32 // the chance of coming first
	Outlasted [4]float32 // the rivals that it will outlast, with empty seats among them
	Room      [4]float32 // the share of the grid that it can fill
}

// DuelOutlook is the outlook of the last two players, of whom one wins with some chance.
func DuelOutlook(player, rival int, chance float32) (o Outlook) {
	o.First[player], o.First[rival] = chance, 1-chance
	o.Outlasted[player], o.Outlasted[rival] = 2+chance, 3-chance
	o.Room[player], o.Room[rival] = float32(chance/2), float32((1-chance)/2)
	return o
}

// Add adds a multiple of another outlook.
func (o *Outlook) Add(other *Outlook, factor float32) {
	for i := range 4 {
		o.First[i] += float32(factor * other.First[i])
		o.Outlasted[i] += float32(factor * other.Outlasted[i])
		o.Room[i] += float32(factor * other.Room[i])
	}
}

// Aims say what a player wants besides coming first, which is worth 1.
type Aims struct {
	Place float32 // for each rival that it outlasts
	Room  float32 // for the whole grid. It keeps a player trying where the network sees no difference
}

// Utility returns what an outlook is worth to a player.
func (a Aims) Utility(o *Outlook, player int) float32 {
	return o.First[player] + float32(a.Place*o.Outlasted[player]) + float32(a.Room*o.Room[player])
}
