// Command record simulates the scenario on standard input natively, up to its last action, and writes its events.
package main

import (
	"io"
	"log"
	"os"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
	"github.com/fleplay/fleplay/fle/stream"
)

func main() {
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	sc, err := scenario.Parse(string(text))
	if err != nil {
		log.Fatal(err)
	}
	var events []byte
	if err := sim.New(sc, func(e *fle.Event) { events = stream.Append(events, e) }).Advance(sc.End()); err != nil {
		log.Fatal(err)
	}
	if _, err := os.Stdout.Write(events); err != nil {
		log.Fatal(err)
	}
}
