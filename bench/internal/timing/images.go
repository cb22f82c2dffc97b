package timing

import (
	"slices"
	"strings"

	"github.com/aclements/go-moremath/stats"
)

// imageKey follows a position's name in the benchmarks of its second to last mirror image.
// No name of a position holds it: see [safeName].
const imageKey = "/image="

func positionOf(benchmark string) string {
	name, _, _ := strings.Cut(benchmark, imageKey)
	return name
}

// ByPosition returns the measurements with the mirror images of each position merged into one.
func (r *Report) ByPosition() []*Measurement { return byPosition(r.Measurements) }

// byPosition needs the images of a position to follow one another.
func byPosition(all []*Measurement) (merged []*Measurement) {
	for len(all) > 0 {
		n := 1
		for n < len(all) && positionOf(all[n].Name) == positionOf(all[0].Name) {
			n++
		}
		merged = append(merged, merge(all[:n]))
		all = all[n:]
	}
	return merged
}

// merge takes the geometric mean of the images, sample by sample.
func merge(images []*Measurement) *Measurement {
	if len(images) == 1 {
		return images[0]
	}
	each := func(figure func(*Measurement) float64) (figures []float64) {
		for _, m := range images {
			figures = append(figures, figure(m))
		}
		return figures
	}
	m := *images[0]
	m.Name, m.Seconds = positionOf(m.Name), nil
	samples := slices.Min(each(func(m *Measurement) float64 { return float64(len(m.Seconds)) }))
	for i := range int(samples) {
		m.Seconds = append(m.Seconds, stats.GeoMean(each(func(m *Measurement) float64 { return m.Seconds[i] })))
	}
	m.Nodes = uint64(stats.GeoMean(each(func(m *Measurement) float64 { return float64(max(m.Nodes, 1)) })) + 0.5)
	m.Branching = stats.GeoMean(each(func(m *Measurement) float64 { return m.Branching }))
	m.TableHits = stats.Mean(each(func(m *Measurement) float64 { return m.TableHits }))
	medians := each((*Measurement).Median)
	m.Luck = slices.Max(medians) / slices.Min(medians)
	return &m
}
