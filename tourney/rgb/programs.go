package rgb

// Programs returns the 19 built-in programs, in pairing order.
func Programs() []Program {
	return []Program{
		Simple("Take back 1", func(v *View) Colour { return redIf(v.Own.Last == Green && v.Other.Last == Red) }),
		Simple("Friendly", func(*View) Colour { return Green }),
		Simple("Evil", func(*View) Colour { return Red }),
		Simple("Tit for tat", func(v *View) Colour { return redIf(v.Other.Last == Red) }),
		Simple("Tit for two tats", func(v *View) Colour { return redIf(v.Other.Last == Red && v.Other.BeforeLast == Red) }),
		Simple("Greedy and friendly", func(v *View) Colour { return keepBlueLead(v, Green) }),
		Simple("Greedy and evil", func(v *View) Colour { return keepBlueLead(v, Red) }),
		Simple("Greedy blue", func(*View) Colour { return Blue }),
		Simple("Try to guess", guess),
		Simple("Random", (*View).Any),
		Simple("ChatGPT adaptive", adaptive),
		Simple("ChatGPT proactive", proactive),
		Simple("ChatGPT versatile", func(v *View) Colour { return v.Pick(v.Any(), adaptive(v)) }),
		Simple("Cooperate until defection", grudge),
		Simple("Random, greedy if winning", func(v *View) Colour { return blueOrAny(v, v.Own.Score > v.Other.Score) }),
		Simple("Random, greedy if 2x", func(v *View) Colour {
			return blueOrAny(v, v.Own.Score >= 2*v.Other.Score && v.Own.Score != v.Other.Score)
		}),
		Simple("Copy opponent", mirror),
		Simple("Copy opponent, unless blue", mirrorUnlessBlue),
		Simple("Match opponent, 15 greedy start", match),
	}
}

func redIf(provoked bool) Colour {
	if provoked {
		return Red
	}
	return Green
}

func blueOrAny(v *View, ahead bool) Colour {
	if ahead {
		return Blue
	}
	return v.Any()
}

func keepBlueLead(v *View, otherwise Colour) Colour {
	if v.Own.Picks[Blue] > v.Other.Picks[Blue] {
		return otherwise
	}
	return Blue
}

func guess(v *View) Colour {
	if picks := &v.Other.Picks; picks[Red] < max(picks[Green], picks[Blue]) {
		return Green
	}
	return v.Pick(Red, Blue)
}

func adaptive(v *View) Colour {
	if v.Round == 0 {
		return v.Any()
	}
	return [...]Colour{Red: Blue, Green: Red, Blue: Green}[v.Other.Last]
}

func proactive(v *View) Colour {
	if v.Round == 0 {
		return v.Any()
	}
	return redIf(v.Other.Picks[Green] > v.Other.Picks[Blue])
}

func grudge(v *View) Colour {
	if v.Other.Picks[Red] == 0 {
		return Green
	}
	return v.Pick(Red, Blue)
}

func mirror(v *View) Colour {
	if v.Round == 0 {
		return v.Any()
	}
	return v.Other.Last
}

func mirrorUnlessBlue(v *View) Colour {
	if v.Other.Last == Blue {
		return v.Pick(Green, Blue)
	}
	return mirror(v)
}

func match(v *View) Colour {
	switch picks := &v.Other.Picks; {
	case v.Round < 15 && v.Own.Picks[Blue] < picks[Blue]+2:
		return Blue
	case picks[Red] != picks[Green]:
		return redIf(picks[Red] > picks[Green])
	case picks[Red] == picks[Blue]:
		return v.Any()
	}
	return v.Pick(Red, Green)
}
