package explore

import (
	"context"
	"sync"
	"sync/atomic"
)

// batchSize is how many runs a worker takes at a time: enough to make sharing cheap, and few enough to end together.
const batchSize = 16

// Explore plays every run of p on this many goroutines; see [Conduct].
func (p Plan) Explore(ctx context.Context, workers int) (*Survey, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	return Conduct(ctx, "", []Point{{Plan: p}}, workers, func(int) {})
}

// Conduct plays every run of what [Plan.Sweep] returns, on this many goroutines. progress is told of each few runs that
// are done, by one goroutine at a time. If ctx ends first, the survey has the runs so far, and comes with the context's error.
func Conduct(ctx context.Context, setting string, points []Point, workers int, progress func(runs int)) (*Survey, error) {
	surveyor := NewSurveyor(setting, points)
	var adding sync.Mutex
	for index, point := range points {
		point.Plan.share(ctx, max(workers, 1), func(batch []Run) {
			adding.Lock()
			defer adding.Unlock()
			for _, run := range batch {
				surveyor.Add(index, run)
			}
			progress(len(batch))
		})
	}
	return surveyor.Conclude(ctx), ctx.Err()
}

func (p Plan) share(ctx context.Context, workers int, done func([]Run)) {
	var taken atomic.Int64
	var working sync.WaitGroup
	size := min(batchSize, max(p.Runs/workers/batchSize, 1))
	for range min(workers, p.Runs) {
		working.Go(func() {
			runner, batch := NewRunner(p), make([]Run, 0, size)
			for more := true; more; more = len(batch) == size {
				last := taken.Add(int64(size))
				batch = batch[:0]
				for number := last - int64(size) + 1; number <= min(last, int64(p.Runs)) && ctx.Err() == nil; number++ {
					batch = append(batch, runner.Run(number))
				}
				done(batch)
			}
		})
	}
	working.Wait()
}
