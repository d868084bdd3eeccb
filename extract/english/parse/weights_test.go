package parse

import (
	"bytes"
	"encoding/gob"
	"testing"

	"github.com/jdkato/prose/v2"
)

func TestTheWeightsAreThoseThatGobDecodes(t *testing.T) {
	file, p := prose.MustAsset("model/AveragedPerceptron/weights.gob"), model()
	var want map[string]map[string]float64
	if err := gob.NewDecoder(bytes.NewReader(file)).Decode(&want); err != nil {
		t.Fatal(err)
	}
	for name, ws := range features(file, p.index) {
		for _, w := range ws {
			if byTag := want[name]; len(ws) != len(byTag) || w.value != float32(byTag[p.tags[w.tag]]) {
				t.Fatalf("%s has %v, want %v", name, ws, byTag)
			}
		}
		delete(want, name)
	}
	if len(want) > 0 {
		t.Errorf("%d features are left out", len(want))
	}
}
