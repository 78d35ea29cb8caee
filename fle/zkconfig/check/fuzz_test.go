package check

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/zkconfig"
)

func FuzzEveryScenarioOfAReportParses(f *testing.F) {
	paths, _ := filepath.Glob("../testdata/configs/*")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		f.Add(data)
	}
	f.Add([]byte(configuration(1, "standaloneEnabled=false group.1=1:2 group.2=3 weight.2=0 weight.3=1")))
	f.Add([]byte(configuration(2, "group.1=1:2 group.2=3 weight.3=1")))
	f.Add([]byte(configuration(3, "group.1=1:2:9 group.2=3 weight.3=0 weight.9=1")))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := zkconfig.Read([]zkconfig.File{{Name: "file", Data: data}}, zkconfig.Surroundings{})
		if err != nil {
			t.Skip()
		}
		for _, text := range Run(d).Scenarios() {
			if _, err := scenario.Parse(text); err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
		}
	})
}
