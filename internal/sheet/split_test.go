package sheet

import (
	"encoding/csv"
	"strings"
	"testing"
)

func BenchmarkSplit(b *testing.B) {
	const line = "123456,7,1,37,0,3,2,[0;0] [6;2] [2;6],1 2,5 3"
	b.Run("Split", func(b *testing.B) {
		var cells [][]byte
		text := []byte(line)
		for b.Loop() {
			cells = Split(cells, text)
		}
	})
	b.Run("csv", func(b *testing.B) {
		rows := csv.NewReader(strings.NewReader(strings.Repeat(line+"\n", b.N)))
		rows.ReuseRecord = true
		b.ResetTimer()
		for range b.N {
			if _, err := rows.Read(); err != nil {
				b.Fatal(err)
			}
		}
	})
}
