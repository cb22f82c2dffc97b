package tourney

import (
	"slices"
	"sort"
)

// Span is the jobs from First up to, but not including, End.
type Span struct{ First, End uint64 }

// Jobs is a set of job numbers. Its memory grows with its gaps, not with its size.
// The zero value is empty.
type Jobs struct {
	spans  []Span   // in order, with gaps between
	before []uint64 // the number of jobs before each span, and then of all
}

// Range returns the jobs from first up to, but not including, end.
func Range(first, end uint64) Jobs { return JobsOf(Span{first, end}) }

// JobsOf returns the jobs of the spans, which may overlap and come in any order.
func JobsOf(spans ...Span) Jobs {
	spans = slices.DeleteFunc(slices.Clone(spans), func(s Span) bool { return s.First >= s.End })
	sort.Slice(spans, func(a, b int) bool { return spans[a].First < spans[b].First })
	j := Jobs{before: []uint64{0}}
	for _, s := range spans {
		if last := len(j.spans) - 1; last >= 0 && s.First <= j.spans[last].End {
			j.spans[last].End = max(j.spans[last].End, s.End)
		} else {
			j.spans = append(j.spans, s)
		}
	}
	for i, s := range j.spans {
		j.before = append(j.before, j.before[i]+s.End-s.First)
	}
	return j
}

// Count returns the number of jobs.
func (j Jobs) Count() uint64 {
	if len(j.spans) == 0 {
		return 0
	}
	return j.before[len(j.spans)]
}

// Spans returns the jobs as the fewest spans, in order.
func (j Jobs) Spans() []Span { return slices.Clone(j.spans) }

// Without returns the jobs that are not in other.
func (j Jobs) Without(other Jobs) Jobs {
	var left []Span
	holes := other.spans
	for _, s := range j.spans {
		for ; len(holes) > 0 && holes[0].First < s.End; holes = holes[1:] {
			left = append(left, Span{s.First, holes[0].First})
			if s.First = max(s.First, holes[0].End); s.First > s.End {
				break // this hole may reach into the next span
			}
		}
		left = append(left, s)
	}
	return JobsOf(left...)
}

// A jobRange walks some consecutive jobs of a set.
type jobRange struct {
	spans     []Span // from the one that holds job
	job, left uint64
}

// between returns the jobs from place first in the set up to place end.
func (j Jobs) between(first, end uint64) jobRange {
	i := sort.Search(len(j.spans), func(i int) bool { return j.before[i+1] > first })
	return jobRange{j.spans[i:], j.spans[i].First + first - j.before[i], end - first}
}

func (r *jobRange) next(job *uint64) bool {
	if r.left == 0 {
		return false
	}
	if r.job == r.spans[0].End {
		r.spans = r.spans[1:]
		r.job = r.spans[0].First
	}
	*job = r.job
	r.job++
	r.left--
	return true
}
