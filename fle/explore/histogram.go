package explore

import (
	"maps"
	"math"
	"slices"
)

// Share is some of the runs.
type Share struct {
	Runs int64 `json:"runs"`
	// Example is the lowest number among them.
	Example int64 `json:"example"`
}

func (s Share) plus(other Share) Share {
	if s.Runs == 0 || other.Example < s.Example {
		s.Example = other.Example
	}
	s.Runs += other.Runs
	return s
}

// Distribution sums up one measure. Min and Max are exact, and the percentiles are to four significant digits.
type Distribution struct {
	Min    float64 `json:"min"`
	Median float64 `json:"median"`
	P90    float64 `json:"p90"`
	P99    float64 `json:"p99"`
	Max    float64 `json:"max"`
	// MedianRun and MaxRun are runs with those values.
	MedianRun int64 `json:"medianRun"`
	MaxRun    int64 `json:"maxRun"`
	// Bars follow each other without a gap. They are equally wide, or if Logarithmic begin at 1, 2, 5, 10 and so on.
	Bars        []Bar `json:"bars"`
	Logarithmic bool  `json:"logarithmic"`
}

// Bar is the runs whose value is at least From and less than To.
type Bar struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	Share
}

const (
	// cellsPerDecade bounds a histogram's memory, however many runs it counts.
	cellsPerDecade = 10_000
	mostBars       = 24
	// widestLinear is the greatest ratio of highest to lowest that equal bars show well.
	widestLinear = 50
)

// histogram counts values that are not negative. The order in which they come makes no difference.
type histogram struct {
	cells        map[int64]Share
	runs         int64
	lowest, peak int64
	peakRun      int64
}

// cellWidth is the power of ten that leaves value four significant digits.
func cellWidth(value int64) int64 {
	width := int64(1)
	for value/width >= cellsPerDecade {
		width *= 10
	}
	return width
}

func (h *histogram) add(value, run int64) {
	if h.cells == nil {
		h.cells, h.lowest, h.peak = map[int64]Share{}, math.MaxInt64, -1
	}
	cell := value - value%cellWidth(value)
	h.cells[cell] = h.cells[cell].plus(Share{1, run})
	h.runs, h.lowest = h.runs+1, min(h.lowest, value)
	if value > h.peak || value == h.peak && run < h.peakRun {
		h.peak, h.peakRun = value, run
	}
}

// distribution gives the values in a unit of which one is perUnit of what was added.
func (h *histogram) distribution(perUnit float64) Distribution {
	if h.runs == 0 {
		return Distribution{Bars: []Bar{}}
	}
	cells := slices.Sorted(maps.Keys(h.cells))
	inUnit := func(value int64) float64 { return float64(value) / perUnit }
	percentile := func(percent int64) int64 {
		var seen int64
		return cells[slices.IndexFunc(cells, func(cell int64) bool {
			seen += h.cells[cell].Runs
			return 100*seen >= percent*h.runs
		})]
	}
	at := func(percent int64) float64 { return inUnit(max(percentile(percent), h.lowest)) }
	d := Distribution{
		Min: inUnit(h.lowest), Median: at(50), P90: at(90), P99: at(99), Max: inUnit(h.peak),
		MedianRun: h.cells[percentile(50)].Example, MaxRun: h.peakRun,
		Logarithmic: h.peak > widestLinear*max(h.lowest, 1),
	}
	from, next := h.edges(d.Logarithmic, int64(perUnit))
	for ; len(cells) > 0; from = next(from) {
		bar := Bar{From: inUnit(from), To: inUnit(next(from))}
		for ; len(cells) > 0 && cells[0] < next(from); cells = cells[1:] {
			bar.Share = bar.plus(h.cells[cells[0]])
		}
		d.Bars = append(d.Bars, bar)
	}
	return d
}

// edges returns where the first bar begins, and what leads from one edge to the next. No edge splits a cell.
func (h *histogram) edges(logarithmic bool, unit int64) (int64, func(int64) int64) {
	if logarithmic {
		next := func(edge int64) int64 { return max(nextRound(edge), unit) }
		var first int64
		for next(first) <= h.lowest {
			first = next(first)
		}
		return first, next
	}
	width := cellWidth(h.peak)
	for h.peak/width-h.lowest/width >= mostBars {
		width = nextRound(width)
	}
	return h.lowest - h.lowest%width, func(edge int64) int64 { return edge + width }
}

// nextRound is the first of 1, 2, 5, 10, 20 and so on that is above value.
func nextRound(value int64) int64 {
	for decade := int64(1); ; decade *= 10 {
		for _, digit := range []int64{1, 2, 5} {
			if digit*decade > value {
				return digit * decade
			}
		}
	}
}
