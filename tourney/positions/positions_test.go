package positions

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/tron/tron/bitboard"
)

const table = `name,size,walls,order,first,locations,moves,depth,best,value
"a, b",5x4,"2,2",0 1,1,"0,0 4,3",DUD,2,U,7
team,7,,0 1 1,,,,,,
`

func TestWrittenFilesReadBack(t *testing.T) {
	want, err := Read(strings.NewReader(table), 0, nil)
	if err != nil || len(want.Entries) != 2 {
		t.Fatal(want, err)
	}
	var text strings.Builder
	if err := Write(&text, want.Entries); err != nil {
		t.Fatal(err)
	}
	if got, err := Read(strings.NewReader(text.String()), 0, nil); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%+v, want %+v; error %v", got, want, err)
	}
}

func TestStartsPutTheMoverFirst(t *testing.T) {
	file, _ := Read(strings.NewReader(table), 0, nil)
	m, err := file.Entries[0].Start(bitboard.Classic, 2)
	if got := fmt.Sprint(m); err != nil || got != "{5 4 [2,2 4,3 0,0 4,2] [0,1 4,1]}" {
		t.Errorf("%s, error %v", got, err)
	}
	_, teams := file.Entries[1].Start(bitboard.Classic, 3)
	_, seats := file.Entries[0].Start(bitboard.Classic, 3)
	_, trails := file.Entries[0].Start(bitboard.CodinGame, 2)
	if teams == nil || seats == nil || trails == nil {
		t.Errorf("errors %v, %v and %v", teams, seats, trails)
	}
}
