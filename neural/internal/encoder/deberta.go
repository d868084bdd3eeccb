package encoder

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/logictool/logictool/neural/internal/device"
	"github.com/logictool/logictool/neural/internal/op"
)

// deberta is DeBERTa-v3 (He et al. 2023). Its tokens carry no position. Instead each layer's
// attention also scores a query and a key against an embedding of the distance between them.
type deberta struct {
	config                  *BERTConfig
	words, distances        *op.Param
	embedNorm, distanceNorm norm
	layers                  []block
	pooler                  linear
}

func parseDeBERTa(c *BERTConfig, data []byte) error {
	c.Vocabulary, c.Width, c.Layers, c.Heads, c.Inner, c.Epsilon, c.Segments = 128100, 1536, 24, 24, 6144, 1e-7, 0
	own := struct {
		Relative       bool            `json:"relative_attention"`
		Absolute       bool            `json:"position_biased_input"`
		SharedKeys     bool            `json:"share_att_key"`
		Terms          json.RawMessage `json:"pos_att_type"` // a list, or "p2c|c2p"
		Norm           string          `json:"norm_rel_ebd"`
		Buckets        int             `json:"position_buckets"`
		Furthest       int             `json:"max_relative_positions"`
		Convolution    int             `json:"conv_kernel_size"`
		PoolerFunction string          `json:"pooler_hidden_act"`
	}{Absolute: true, PoolerFunction: "gelu"}
	if err := cmp.Or(json.Unmarshal(data, c), json.Unmarshal(data, &own)); err != nil {
		return err
	}
	segments, terms := c.Segments, strings.ToLower(string(own.Terms))
	c.Segments, c.buckets = 1, buckets{own.Buckets, cmp.Or(max(own.Furthest, 0), c.Positions)}
	return require("DeBERTa-v3",
		setting{"relative_attention", own.Relative},
		setting{"position_biased_input", !own.Absolute},
		setting{"share_att_key", own.SharedKeys},
		setting{"pos_att_type", strings.Contains(terms, "p2c") && strings.Contains(terms, "c2p")},
		setting{"norm_rel_ebd", own.Norm == "layer_norm"},
		setting{"position_buckets", own.Buckets >= 2 && own.Buckets/2 < c.buckets.furthest-1},
		setting{"conv_kernel_size", own.Convolution == 0},
		setting{"type_vocab_size", segments == 0},
		setting{"pooler_hidden_act", own.PoolerFunction == "gelu"},
	)
}

func newDeBERTa(b builder) body {
	c, names := b.config, bertNames
	names.query, names.key, names.value = "attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj"
	m := &deberta{
		config:       c,
		words:        b.table(c.Vocabulary, "embeddings.word_embeddings"),
		embedNorm:    b.norm("embeddings.LayerNorm"),
		distances:    b.table(2*c.buckets.count, "encoder.rel_embeddings"),
		distanceNorm: b.norm("encoder.LayerNorm"),
	}
	b.layers(func(i int) { m.layers = append(m.layers, b.block(fmt.Sprintf("encoder.layer.%d.", i), names)) })
	m.pooler = b.linear(c.Width, c.Width, "pooler.dense")
	return m
}

func (m *deberta) encode(g *op.Graph, l *bertLayout, wanted *device.Sparse) *op.Tensor {
	c := m.config
	x := g.Dropout(m.embedNorm.forward(g, g.Mix(g.Param(m.words), &l.tokens[0])), c.Dropout) // tokens × Width
	used := m.distanceNorm.forward(g, g.Mix(g.Param(m.distances), &l.distances.used))        // buckets × Width
	for i, b := range m.layers {
		positions := g.Mix(b.qkv.forward(g, g.Dropout(used, c.Dropout)), &l.distances.each)
		attended := g.AttendRelative(b.qkv.forward(g, x), positions, b.heads, &l.sequences, c.AttentionDropout)
		if i == len(m.layers)-1 && wanted != nil { // nothing after this attention needs the other tokens
			x, attended = g.Mix(x, wanted), g.Mix(attended, wanted)
		}
		x = b.afterAttention(g, x, attended, c.Dropout, c.Dropout)
	}
	return x
}

func (m *deberta) pool(g *op.Graph, summary *op.Tensor) *op.Tensor {
	return g.Activate(m.pooler.forward(g, summary), device.GELU)
}

// buckets share embeddings among distances. There are count in each direction. The first half are for
// one distance each, and the others grow wider, on a logarithmic scale that ends at the furthest.
type buckets struct{ count, furthest int }

// row returns the embedding for a key that lies so many tokens after its query.
func (b buckets) row(distance int) int {
	size, half := max(distance, -distance), b.count/2
	if size > half {
		share := math.Log(float64(size)/float64(half)) / math.Log(float64(b.furthest-1)/float64(half))
		size = half + int(math.Ceil(share*float64(half-1)))
	}
	if distance > 0 {
		return max(b.count-size, 0)
	}
	return min(b.count+size, 2*b.count-1)
}

// distances lays out the embeddings that a batch needs.
type distances struct {
	used device.Sparse // the rows of the table, each once
	each device.Sparse // of those, one for each distance, as [device.Relative] has them
}

func (d *distances) load(b buckets, longest int) {
	d.used.Reset()
	d.each.Reset()
	first := b.row(longest - 1)
	for row := first; row <= b.row(1-longest); row++ {
		d.used.Pick(row)
	}
	for distance := 1 - longest; distance < longest; distance++ {
		d.each.Pick(b.row(distance) - first)
	}
}
