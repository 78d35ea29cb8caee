package fle

import "fmt"

// EnumNames lists the names of each enumeration in an [Event], indexed by value, for readers in other languages.
func EnumNames() map[string][]string {
	return map[string][]string{
		"Kind":        namesBelow(kindCount),
		"Reason":      namesBelow(reasonCount),
		"Field":       namesBelow(FieldID + 1),
		"State":       namesBelow(Observing + 1),
		"Phase":       namesBelow(PhaseServing + 1),
		"MessageType": namesBelow(MessageInform + 1),
	}
}

func namesBelow[E interface {
	~uint8
	fmt.Stringer
}](end E) []string {
	names := make([]string, end)
	for i := range names {
		names[i] = E(i).String()
	}
	return names
}

// Known reports whether every enumeration in e has a value that this release knows, and e has a server if its kind needs one.
func (e *Event) Known() bool {
	placed := e.Server != NoSeat || e.Kind == KindClientWrite || e.Kind == KindLatency || e.Kind == KindAction ||
		e.Kind == KindService || e.Kind == KindDiagnosis
	return placed && e.Kind < kindCount && e.Reason < reasonCount && e.Field <= FieldID && e.State <= Observing &&
		e.Phase <= PhaseServing && e.Port <= QuorumPort && e.Message <= MessageInform
}
