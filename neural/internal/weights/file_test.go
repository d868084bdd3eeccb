package weights

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/neural/internal/cpu"
	"github.com/logictool/logictool/neural/internal/kernel"
)

func sample(cols int) *Set {
	s := &Set{Device: cpu.With(kernel.Sets()[0], 1)}
	s.Matrix(Normal(1), 300, cols, "a", "b")
	s.Vector(Uniform(1), 3, "c")
	return s
}

func values(s *Set) (all []float32) {
	for _, p := range s.Params {
		part := make([]float32, p.Len)
		s.Device.Read(part, p.Buffer)
		all = append(all, part...)
	}
	return all
}

func TestSaveAndLoad(t *testing.T) {
	path, saved, loaded := filepath.Join(t.TempDir(), "w"), sample(250), sample(250)
	saved.Randomize(1, func(string) bool { return true })
	if err := Save(path, saved.Device, saved.Tensors(), map[string]string{"k": "v"}); err != nil {
		t.Fatal(err)
	}
	notes, _ := Notes(path)
	err := LoadAll(path, loaded.Device, loaded.Tensors())
	if err != nil || !slices.Equal(values(loaded), values(saved)) || slices.Contains(values(saved), 0) {
		t.Fatalf("the weights did not come back: %v", err)
	}
	if len(notes) != 1 || notes["k"] != "v" {
		t.Errorf("the notes came back as %v", notes)
	}

	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	more := sample(250)
	more.Vector(Constant(0), 1, "d")
	for _, c := range []struct {
		content []byte
		into    *Set
		want    string
	}{
		{whole, sample(251), "shape is [300 250]"},
		{whole, more, "tensor d is missing"},
		{whole[:len(whole)-1], loaded, "not a whole"},
		{append(slices.Clone(whole[:len(whole)-1]), whole[len(whole)-1]^1), loaded, "checksum"},
		{whole[:20], loaded, "not a whole"},
		{nil, loaded, "not a whole"},
		{[]byte("version https://git-lfs"), loaded, "not a whole"},
	} {
		if err := os.WriteFile(path, c.content, 0o666); err != nil {
			t.Fatal(err)
		}
		if err := LoadAll(path, c.into.Device, c.into.Tensors()); err == nil || !strings.Contains(err.Error(), c.want) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("%d bytes: got %v, want %q", len(c.content), err, c.want)
		}
	}
}

// FuzzLoad requires that a file either is refused, or gives the weights that were saved under its checksums.
func FuzzLoad(f *testing.F) {
	small := func() *Set {
		s := &Set{Device: cpu.With(kernel.Sets()[0], 1)}
		s.Matrix(Normal(1), 2, 3, "a")
		return s
	}
	path, saved := filepath.Join(f.TempDir(), "w"), small()
	saved.Randomize(1, func(string) bool { return true })
	if err := Save(path, saved.Device, saved.Tensors(), map[string]string{"k": "v"}); err != nil {
		f.Fatal(err)
	}
	whole, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(whole)
	f.Add(bytes.Replace(whole, []byte(`"F32","shape":[2,3]`), []byte(`"BF16","shape":[23]`), 1))
	sum := regexp.MustCompile(`"crc32:a":"\w+"`).Find(whole)
	f.Fuzz(func(t *testing.T, file []byte) {
		if err := os.WriteFile(path, file, 0o666); err != nil {
			t.Fatal(err)
		}
		_, _ = Notes(path)
		loaded := small()
		guarded := bytes.Contains(file, append([]byte(`"__metadata__":{`), sum...)) && bytes.Contains(file, []byte(`"F32"`))
		if err := LoadAll(path, loaded.Device, loaded.Tensors()); err == nil && guarded && !slices.Equal(values(loaded), values(saved)) {
			t.Errorf("got %v, want %v", values(loaded), values(saved))
		}
	})
}

func TestFromHalf(t *testing.T) {
	for h, want := range map[uint16]float64{0x3c00: 1, 0xc000: -2, 0x7bff: 65504, 0x0001: 0x1p-24, 0: 0, 0xfc00: math.Inf(-1)} {
		if got := fromHalf(h); float64(got) != want {
			t.Errorf("%#x is %v, want %v", h, got, want)
		}
	}
}
