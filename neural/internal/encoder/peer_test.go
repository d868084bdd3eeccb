package encoder_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/internal/testenv"
	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/hub"
	"github.com/logictool/logictool/neural/internal/op"
	"github.com/logictool/logictool/neural/internal/run"
	"github.com/logictool/logictool/neural/internal/tokenizer"
	"github.com/logictool/logictool/neural/internal/weights"
)

const passage = "The ferry sails only if the fog lifts, and the fog will not lift unless the wind turns north."

var claims = []string{"The ferry sailed, so the wind turned.", "Nothing follows."}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func python(t *testing.T, stdin []byte, args ...string) {
	t.Helper()
	cmd := exec.Command(testenv.TorchPython(t), append([]string{"testdata/peer.py"}, args...)...)
	cmd.Stdin = bytes.NewReader(stdin)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestPeerOnPretrainedModels(t *testing.T) {
	testenv.Pretrained(t)
	for _, name := range []string{"sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-base"} {
		t.Run(name, func(t *testing.T) { compare(t, name) })
	}
}

// TestPeerOnShardedModels covers the three families, the three number types, and the names under a head.
func TestPeerOnShardedModels(t *testing.T) {
	dir := t.TempDir()
	python(t, nil, "make", dir)
	vocabulary := tokenizer.Train(slices.Values(append([]string{passage}, claims...)), 300)
	for _, kind := range []string{"bert", "roberta", "distilbert"} {
		t.Run(kind, func(t *testing.T) {
			if shards, _ := filepath.Glob(filepath.Join(dir, kind, "*.safetensors")); len(shards) < 2 {
				t.Fatalf("the peer wrote %d shards", len(shards))
			}
			if err := os.WriteFile(filepath.Join(dir, kind, "tokenizer.json"), vocabulary.JSON(), 0o666); err != nil {
				t.Fatal(err)
			}
			compare(t, filepath.Join(dir, kind))
		})
	}
}

// compare requires hidden states, and the gradient of every tensor, within 1e-4 of the peer's by their norms.
func compare(t *testing.T, name string) {
	dev, model := must(cpu.New()), must(run.Pretrained(t.Context(), hub.FromEnv(os.Getenv), name))
	model.MaxTokens, model.Config.Dropout, model.Config.AttentionDropout = 128, 0, 0
	network := must(model.New(dev))
	bert := network.Encoder.(*encoder.Classifier).BERT()
	in, _, err := network.Read(passage, claims)
	if err != nil {
		t.Fatal(err)
	}
	if err := model.Fill(t.Context(), network, 1); err != nil {
		t.Fatal(err)
	}
	g := op.NewGraph(dev, device.Float32, true)
	err = g.Compile(bert.Hidden(g, in), func(_, grad []float32) {
		for i := range grad {
			grad[i] = float32(math.Sin(float64(i)))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	hidden := must(g.Run(0))

	ours := []weights.Tensor{{Name: "hidden", Shape: []int{len(hidden)}, Buffer: dev.Alloc(len(hidden))}}
	dev.Write(ours[0].Buffer, hidden)
	for _, p := range network.Weights().Params {
		for i, part := range p.Parts {
			// A key's bias adds the same to every score, so its gradient is rounding alone.
			if !encoder.IsHead(part.Name) && !strings.HasSuffix(part.Name, "key.bias") && !strings.HasSuffix(part.Name, "k_lin.bias") {
				part.Buffer = g.Gradient(&p.Param).Slice(i*part.Len, part.Len)
				ours = append(ours, part)
			}
		}
	}
	theirs, file := slices.Clone(ours), filepath.Join(t.TempDir(), "peer.safetensors")
	for i := range theirs {
		theirs[i].Buffer = dev.Alloc(theirs[i].Len)
	}
	var sequences [][2][]int32
	for _, s := range in.Sequences {
		sequences = append(sequences, [2][]int32{s.IDs, s.Segments})
	}
	python(t, must(json.Marshal(sequences)), "run", name, file)
	if err := weights.LoadAll(file, dev, theirs); err != nil {
		t.Fatal(err)
	}

	misses := make([]float64, len(ours))
	for i, tensor := range ours {
		got, want := make([]float32, tensor.Len), make([]float32, tensor.Len)
		dev.Read(got, tensor.Buffer)
		dev.Read(want, theirs[i].Buffer)
		for j := range got {
			misses[i] += float64(got[j]-want[j]) * float64(got[j]-want[j])
		}
		if misses[i] = math.Sqrt(misses[i] / dev.SumSquares(theirs[i].Buffer)); !(misses[i] < 1e-4) {
			t.Errorf("%s differs by %.2g", tensor.Name, misses[i])
		}
	}
	t.Logf("hidden states differ by %.1e, and the worst of %d gradients by %.1e", misses[0], len(misses)-1, slices.Max(misses[1:]))
}
