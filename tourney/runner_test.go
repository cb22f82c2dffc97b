package tourney

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

type workerFunc func(context.Context, uint64) error

func (f workerFunc) Do(ctx context.Context, job uint64) error { return f(ctx, job) }

func runFunc(ctx context.Context, jobs Jobs, o Options, f workerFunc) error {
	_, err := Run(ctx, jobs, o, func() (workerFunc, error) { return f, nil })
	return err
}

func randomJobs(r *rand.Rand) (Jobs, []bool) {
	var spans []Span
	in := make([]bool, 3000)
	for range r.IntN(8) {
		first := r.IntN(2000)
		s := Span{uint64(first), uint64(first + r.IntN(1000))}
		for job := s.First; job < s.End; job++ {
			in[job] = true
		}
		spans = append(spans, s)
	}
	return JobsOf(spans...), in
}

func TestEveryJobIsDoneOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 200 {
		all, inAll := randomJobs(r)
		done, inDone := randomJobs(r)
		jobs, times, last := all.Without(done), make([]atomic.Int32, len(inAll)), uint64(0)
		o := Options{Workers: []int{1, 2, 7, 64}[i%4], Block: r.IntN(3) * 17, Progress: func(n uint64) { last = n }}
		if err := runFunc(t.Context(), jobs, o, func(_ context.Context, job uint64) error { times[job].Add(1); return nil }); err != nil {
			t.Fatal(err)
		}
		for job := range times {
			if n := times[job].Load(); n > 1 || (n == 1) != (inAll[job] && !inDone[job]) {
				t.Fatalf("%v without %v: job %d was done %d times", all.Spans(), done.Spans(), job, n)
			}
		}
		if last != jobs.Count() {
			t.Fatalf("progress ended at %d of %d", last, jobs.Count())
		}
	}
}

// The journal's memory depends on this: it goes by the gaps in the finished jobs.
func TestAStalledWorkerLeavesNoTrailOfGaps(t *testing.T) {
	const workers = 7
	q := newQueue(Range(0, 1<<60), workers, 1)
	var taken []Span
	for range 10_000 {
		first, end, _ := q.take(3) // all others stall
		if taken = JobsOf(append(taken, Span{first, end})...).Spans(); len(taken) > 4*workers*maxLag {
			t.Fatalf("%d gaps after job %d", len(taken), first)
		}
	}
}

func TestErrorsStopTheRun(t *testing.T) {
	endless := Range(0, 1<<62)
	err := runFunc(t.Context(), endless, Options{Workers: 4}, func(ctx context.Context, job uint64) error {
		if job == 0 {
			<-ctx.Done() // a long job must be cancelled
			return ctx.Err()
		}
		if job == 5000 {
			panic("boom")
		}
		return nil
	})
	if err == nil || !strings.HasPrefix(err.Error(), "job 5000: panic: boom") {
		t.Errorf("error %v", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := runFunc(ctx, endless, Options{}, func(context.Context, uint64) error { cancel(); return nil }); err != context.Canceled {
		t.Errorf("error %v", err)
	}

	broken := errors.New("no worker")
	if _, err := Run(t.Context(), endless, Options{}, func() (workerFunc, error) { return nil, broken }); err != broken {
		t.Errorf("error %v", err)
	}
}

func TestSeedsDifferByEveryPlace(t *testing.T) {
	var seeds []uint64
	for i := range uint64(16 * 16 * 16) {
		seeds = append(seeds, Seed(i%16, i/16%16, i/256))
	}
	if slices.Sort(seeds); len(slices.Compact(seeds)) != 16*16*16 {
		t.Error("two places have one seed")
	}
}

type counter struct {
	sum uint64
	_   [cacheLine]byte
}

func (c *counter) Do(_ context.Context, job uint64) error {
	c.sum += job
	return nil
}

// BenchmarkEmptyJob is the runner's own cost of a job.
func BenchmarkEmptyJob(b *testing.B) {
	if _, err := Run(b.Context(), Range(0, uint64(b.N)), Options{}, func() (*counter, error) { return new(counter), nil }); err != nil {
		b.Fatal(err)
	}
}

func ExampleRun() {
	workers, err := Run(context.Background(), Range(1, 101), Options{}, func() (*counter, error) { return new(counter), nil })
	var sum uint64
	for _, w := range workers {
		sum += w.sum
	}
	fmt.Println(sum, err)
	// Output: 5050 <nil>
}

// A chain is a worker whose every job waits for the one before it.
type chain []chan struct{}

func (c chain) Do(_ context.Context, job uint64) error {
	<-c[job]
	close(c[job+1])
	return nil
}

func TestInOrderAJobMayWaitForAnEarlierOne(t *testing.T) {
	const jobs = 5000
	links := make(chain, jobs+1)
	for i := range links {
		links[i] = make(chan struct{})
	}
	close(links[0])
	options := Options{Workers: 7, Block: 1, InOrder: true}
	workers, err := Run(t.Context(), Range(0, jobs), options, func() (chain, error) { return links, nil })
	<-links[jobs]
	if err != nil || len(workers) != 7 {
		t.Errorf("%d workers, error %v", len(workers), err)
	}

	// Whichever worker asks, it gets the lowest block.
	q := newQueue(Range(0, 10), 3, 2)
	q.inOrder = true
	for i, worker := range []int{2, 2, 0, 1, 2} {
		if first, _, ok := q.take(worker); !ok || first != uint64(2*i) {
			t.Errorf("take %d gives job %d", i, first)
		}
	}
}
