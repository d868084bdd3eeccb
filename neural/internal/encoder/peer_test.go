package encoder_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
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

var rewriteSamples = flag.Bool("rewrite-samples", false, "have transformers write testdata/models again")

// The folders of testdata/models are small random models that transformers wrote, each with what it computes there.
func TestFamiliesMatchTransformers(t *testing.T) {
	t.Parallel()
	if *rewriteSamples {
		python(t, []byte(passage+" "+strings.Join(claims, " ")), "samples", "testdata/models")
	}
	for _, kind := range []string{"deberta-v2", "modernbert", "xlm-roberta"} {
		t.Run(kind, func(t *testing.T) {
			dir := filepath.Join("testdata", "models", kind)
			ours, expected := runOurs(t, dir), filepath.Join("testdata", "expected", kind+".safetensors")
			if *rewriteSamples {
				python(t, ours.sequences, "run", dir, expected)
			}
			ours.compare(t, expected)
		})
	}
}

func TestPeerOnPretrainedModels(t *testing.T) {
	testenv.Pretrained(t)
	for _, name := range []string{
		"sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-large", "FacebookAI/xlm-roberta-base",
		"cross-encoder/nli-deberta-v3-xsmall", "cross-encoder/nli-deberta-v3-base", "answerdotai/ModernBERT-base",
	} {
		t.Run(name, func(t *testing.T) { compareWithPeer(t, name) })
	}
}

// TestPeerOnShardedModels covers the other members of the BERT family, the three number types, and the names under a head.
func TestPeerOnShardedModels(t *testing.T) {
	dir := t.TempDir()
	python(t, nil, "shards", dir)
	vocabulary := tokenizer.Train(slices.Values(append([]string{passage}, claims...)), 300)
	for _, kind := range []string{"bert", "roberta", "distilbert"} {
		t.Run(kind, func(t *testing.T) {
			if shards, _ := filepath.Glob(filepath.Join(dir, kind, "*.safetensors")); len(shards) < 2 {
				t.Fatalf("the peer wrote %d shards", len(shards))
			}
			if err := os.WriteFile(filepath.Join(dir, kind, "tokenizer.json"), vocabulary.JSON(), 0o666); err != nil {
				t.Fatal(err)
			}
			compareWithPeer(t, filepath.Join(dir, kind))
		})
	}
}

func compareWithPeer(t *testing.T, name string) {
	testenv.TorchPython(t)
	t.Cleanup(debug.FreeOSMemory) // or the models add up
	ours, file := runOurs(t, name), filepath.Join(t.TempDir(), "peer.safetensors")
	python(t, ours.sequences, "run", name, file)
	ours.compare(t, file)
}

// A result is the outputs of a model, and then the gradient of each tensor of its body.
type result struct {
	dev       device.Device
	sequences []byte // the input, as the peer reads it
	tensors   []weights.Tensor
	outputs   int
}

func (r *result) addOutput(t *testing.T, name string, g *op.Graph, output *op.Tensor) {
	err := g.Compile(output, func(_, grad []float32) {
		for i := range grad {
			grad[i] = float32(math.Sin(float64(i)))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	values := must(g.Run(0))
	tensor := weights.Tensor{Name: name, Shape: []int{len(values)}, Buffer: r.dev.Alloc(len(values))}
	r.dev.Write(tensor.Buffer, values)
	r.tensors, r.outputs = append(r.tensors, tensor), r.outputs+1
}

func runOurs(t *testing.T, name string) *result {
	r, model := &result{dev: must(cpu.New())}, must(run.Pretrained(t.Context(), hub.FromEnv(os.Getenv), name, false))
	model.MaxTokens, model.Config.Dropout, model.Config.AttentionDropout = 128, 0, 0
	network := must(model.New(r.dev))
	bert := network.Encoder.(*encoder.Classifier).BERT()
	in, _, err := network.Read(passage, claims)
	if err = cmp.Or(err, model.Fill(t.Context(), network, 1)); err != nil {
		t.Fatal(err)
	}
	var sequences [][2][]int32
	for _, s := range in.Sequences {
		sequences = append(sequences, [2][]int32{s.IDs, s.Segments})
	}
	r.sequences = must(json.Marshal(sequences))

	if kind := model.Config.Type; kind == "deberta-v2" || kind == "modernbert" {
		g := op.NewGraph(r.dev, device.Float32, false)
		r.addOutput(t, "pooled", g, bert.Pooled(g, in))
	}
	g := op.NewGraph(r.dev, device.Float32, true)
	r.addOutput(t, "hidden", g, bert.Hidden(g, in))
	for _, p := range network.Weights().Params {
		for i, part := range p.Parts {
			// A key's bias adds the same to every score, so its gradient is rounding alone.
			if !encoder.IsHead(part.Name) && !keyBias.MatchString(part.Name) {
				part.Buffer = g.Gradient(&p.Param).Slice(i*part.Len, part.Len)
				r.tensors = append(r.tensors, part)
			}
		}
	}
	return r
}

var keyBias = regexp.MustCompile(`(key|k_lin)\.bias$`)

// compare requires each tensor to be within 1e-4 of that in the peer's file, by their norms.
func (r *result) compare(t *testing.T, file string) {
	theirs := slices.Clone(r.tensors)
	for i := range theirs {
		theirs[i].Buffer = r.dev.Alloc(theirs[i].Len)
	}
	if err := weights.LoadAll(file, r.dev, theirs); err != nil {
		t.Fatal(err)
	}
	misses := make([]float64, len(theirs))
	for i, tensor := range r.tensors {
		got, want := make([]float32, tensor.Len), make([]float32, tensor.Len)
		r.dev.Read(got, tensor.Buffer)
		r.dev.Read(want, theirs[i].Buffer)
		for j := range got {
			misses[i] += float64(got[j]-want[j]) * float64(got[j]-want[j])
		}
		if misses[i] = math.Sqrt(misses[i] / r.dev.SumSquares(theirs[i].Buffer)); !(misses[i] < 1e-4) {
			t.Errorf("%s differs by %.2g", tensor.Name, misses[i])
		}
	}
	gradients := misses[r.outputs:]
	t.Logf("the outputs differ by %.1e, and the worst of %d gradients by %.1e", slices.Max(misses[:r.outputs]), len(gradients), slices.Max(gradients))
}
