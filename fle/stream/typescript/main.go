// Command typescript prints the names in the event stream as a TypeScript module, so that they are written once.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/stream"
)

func main() {
	names := fle.EnumNames()
	names["Column"] = stream.Columns[:]
	fmt.Println("// Generated from the Go source by fle/stream/typescript. Each array is indexed by value.")
	for _, enum := range slices.Sorted(maps.Keys(names)) {
		list, err := json.Marshal(names[enum])
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("export const %[1]sNames = %[2]s as const;\nexport type %[1]s = (typeof %[1]sNames)[number];\n", enum, list)
	}
}
