package explore

import (
	"context"
	"reflect"

	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// Survey is everything that exploring gives. docs/explore.md describes its JSON.
type Survey struct {
	// Report is of all runs together. In a sweep, look to Points for examples: run numbers begin again at each.
	*Report
	// Setting is what was swept, if anything, and Points has the report for each value.
	Setting    string        `json:"setting,omitempty"`
	Points     []PointReport `json:"points,omitempty"`
	Worst      *Example      `json:"worst"`
	Safeguards []Catch       `json:"safeguards"`
	// SameQuorum is set if the broken rule is half-quorum, and half, rounded up, is this ensemble's majority anyway.
	SameQuorum bool `json:"sameQuorum,omitempty"`
}

// PointReport is the report for one value of a sweep.
type PointReport struct {
	Value string `json:"value"`
	*Report
}

// Example is one run as a scenario, shrunk if it had chaos.
type Example struct {
	Run int64 `json:"run"`
	// Value is that of the swept setting.
	Value string `json:"value,omitempty"`
	// Finding is what it shows. Without one, it is the slowest run.
	Finding  Finding `json:"finding"`
	Scenario string  `json:"scenario"`
	// Real is the same with ZooKeeper's rules, if the plan breaks one.
	Real string `json:"real,omitempty"`
}

// Surveyor adds up the runs of a sweep, in any order. [Conduct] uses one; so can a host that has its own workers.
type Surveyor struct {
	setting string
	points  []Point
	all     Tally
	tallies []Tally
}

// NewSurveyor takes what [Plan.Sweep] returns.
func NewSurveyor(setting string, points []Point) *Surveyor {
	return &Surveyor{setting: setting, points: points, tallies: make([]Tally, len(points))}
}

// Add counts a run of the point with this index.
func (s *Surveyor) Add(point int, run Run) {
	if s.all.Add(run); s.setting != "" {
		s.tallies[point].Add(run)
	}
}

// Survey sums up the runs so far. It has no worst run and no safeguards, which take more playing.
func (s *Surveyor) Survey() *Survey {
	survey := &Survey{Report: s.all.Report(), Setting: s.setting, Safeguards: []Catch{}}
	for i := 0; i < len(s.points) && s.setting != ""; i++ {
		survey.Points = append(survey.Points, PointReport{s.points[i].Label, s.tallies[i].Report()})
	}
	return survey
}

// Conclude is [Surveyor.Survey] with the worst run and the safeguards. The worst is the first with the gravest
// failure, or else the slowest. Under a broken rule there is none unless the rule made something worse.
func (s *Surveyor) Conclude(ctx context.Context) *Survey {
	survey := s.Survey()
	if survey.Runs == 0 {
		return survey
	}
	point := s.points[0]
	number, finding, time := point.Plan.worst(survey.Report)
	for i := range survey.Points {
		if n, f, t := point.Plan.worst(survey.Points[i].Report); n != 0 && f == finding && t == time {
			point, number = s.points[i], n
			break
		}
	}
	if number != 0 {
		sc := point.Plan.Shrink(ctx, number, finding)
		survey.Worst = &Example{Run: number, Value: point.Label, Finding: finding, Scenario: sc.String()}
		if point.Plan.Break != "" {
			survey.Worst.Real = withRealRules(sc).String()
		}
	}
	survey.Safeguards, survey.SameQuorum = point.Plan.Safeguards(ctx), s.setting == "" && point.Plan.sameQuorum()
	return survey
}

func (p Plan) sameQuorum() bool {
	if p.Scenario == nil || p.Break != scenario.HalfQuorum {
		return false
	}
	broken := clone(p.Scenario)
	broken.Broken = p.Break
	return reflect.DeepEqual(sim.Rules(broken).Quorum, broken.Ensemble.Quorum())
}

// worst returns a run with either its finding or its time.
func (p Plan) worst(report *Report) (number int64, finding Finding, milliseconds float64) {
	for _, found := range report.Findings {
		if found.Finding&(Failure|Slower) != 0 {
			return found.Example, found.Finding, 0
		}
	}
	switch {
	case p.Break != "":
		return 0, 0, 0
	case p.HasChaos():
		return report.Recovery.MaxRun, 0, report.Recovery.Max
	}
	return report.Downtime.MaxRun, 0, report.Downtime.Max
}
