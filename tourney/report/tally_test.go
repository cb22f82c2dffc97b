package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func checkFigures(t *testing.T, name string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s: %s, want %s", name, text, want)
	}
}

func counts(rates []GroupRate) (list []string) {
	for _, r := range rates {
		list = append(list, fmt.Sprintf("%s=%d/%d", strings.Join(r.cells(), ","), r.Wins, r.Games))
	}
	return list
}

func pairCounts(s *Summary) (list []string) {
	for _, p := range s.Paired {
		list = append(list, fmt.Sprintf("%s from %d,%d: %d +%d -%d", p.Deeper, p.SoloDepth, p.CoalitionDepth, p.Pairs, p.Gained, p.Lost))
	}
	return list
}

func TestFigures(t *testing.T) {
	s := mustRead(t, `1,5,1,10,0,2,2,[1;0] [4;4],1 1,2 1
2,5,0,12,0,2,2,[1;0] [4;4],1 1,3 1
3,5,1,12,0,2,2,[1;0] [4;4],1 1,3 2
4,6x4,0,10,1,2,2,[5;3] [0;0],1 1,2 1
5,6x4,0,10,1,2,2,[5;3] [0;0],1 1,3 1
6,6x4,0,12,1,2,2,[5;3] [0;0],1 1,3 2
5,1,20,2,3,2,[0;0] [1;1] [2;3],2 1,1 3
5,2,9,0,3,3,[0;0] [1;1] [2;2],1 1 1,1 2 3
5,0,9,0,3,3,[0;0] [1;1] [2;2],1 1 1,1 2 3
5,1,9,0,4,2,[0;0] [1;1] [2;2] [3;3],2 2,1 2
5,,9,0,2,2,[0;0] [1;1],1 1,2 2
5,0,9,0,2,2,[0;0] [1;1],1 1,
`) // In the seventh row the solo player is coalition 1, and player 2.
	checkFigures(t, "games, solo games and wins", []uint64{s.Games, s.Solo.Games, s.Solo.Wins}, "[12 7 5]")
	checkFigures(t, "solo depth", counts(s.BySoloDepth), "[,,2,=1/2 ,,3,=4/5]")
	checkFigures(t, "coalition depth", counts(s.ByCoalitionDepth), "[,,,1=4/5 ,,,2=1/2]")
	checkFigures(t, "depths", counts(s.ByDepths), "[,,2,1=1/2 ,,3,1=3/3 ,,3,2=1/2]")
	checkFigures(t, "coalition size", counts(s.ByCoalitionSize), "[,1,,=4/6 ,2,,=1/1]")
	checkFigures(t, "size", counts(s.BySize), "[6x4,,,=3/3 5,,,=2/4]")
	checkFigures(t, "pairs", pairCounts(s), "[solo from 2,1: 2 +1 -0 coalition from 3,1: 2 +0 -1]")
	checkFigures(t, "start cells", s.Starts, "[{6 4 3 [{5 3 3 3}]} {5 5 4 [{1 0 3 1} {2 3 1 1}]}]")
	checkFigures(t, "lengths", s.Lengths, "[{10 3 2} {12 3 2} {20 1 1}]")
	checkFigures(t, "apart", s.Apart,
		"[{no depths [1 1] 1 [1 0]} {no solo player [2 2] 1 [0 1]} {no winner [1 1] 1 [0 0]} {three or more coalitions [1 1 1] 2 [1 0 1]}]")
	one, two := s.FirstMove[0], s.FirstMove[1]
	checkFigures(t, "first move", fmt.Sprintf("%d/%d %d/%d %.3f, %d/%d %v", one.SoloFirst.Wins, one.SoloFirst.Games, one.CoalitionFirst.Wins,
		one.CoalitionFirst.Games, one.Effect.Difference, two.SoloFirst.Wins, two.SoloFirst.Games, two.Effect), "1/3 3/3 -0.667, 1/1 <nil>")
}

func TestOnlyGamesOfOneStartArePaired(t *testing.T) {
	const shallow, deep = "5,1,9,0,2,2,[0;0] [4;4],1 1,2 1\n", "5,0,9,0,2,2,[0;0] [4;4],1 1,3 1\n"
	changed := func(old, new string) string { return "1," + shallow + "2," + strings.Replace(deep, old, new, 1) }
	for name, text := range map[string]string{
		"no numbers":           shallow + deep,
		"one number twice":     "1," + shallow + "1," + deep,
		"the next repetition":  "1," + deep + "2," + shallow,
		"another cell":         changed("[4;4]", "[4;3]"),
		"another first player": changed("9,0", "9,1"),
		"another size":         changed("5,", "6,"),
		"both depths changed":  changed("3 1", "3 2"),
	} {
		if pairs := pairCounts(mustRead(t, text)); pairs != nil {
			t.Errorf("%s: paired as %v", name, pairs)
		}
	}
	sameStartTwice := "1," + shallow + "2," + deep + "3," + shallow + "4," + deep
	checkFigures(t, "two repetitions", pairCounts(mustRead(t, sameStartTwice)), "[solo from 2,1: 2 +2 -0]")
}

func TestCSVKeepsNamesText(t *testing.T) {
	var out strings.Builder
	s := Summary{
		Censuses: []censusCounts{{Path: "=1+1", Width: 3, Height: 3, Members: []int{1, 2}, Starts: 9, Total: 10, Wins: 4}},
		Notes:    []string{`@a,"b" is unfinished`},
	}
	s.WriteCSV(&out)
	want := []string{"census,3,,,,,,4,,,,,,,,1 2,0,9,10,'=1+1", `note,,,,,,,,,,,,,,,,,,,"'@a,""b"" is unfinished"`, ""}
	if lines := strings.Split(out.String(), "\n")[1:]; !slices.Equal(lines, want) {
		t.Errorf("the lines are %q, want %q", lines, want)
	}
}
