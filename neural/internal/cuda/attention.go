package cuda

import (
	"cmp"

	"github.com/logictool/logictool/neural/internal/device"
)

// ownedRows is how many rows a block of attention computes.
const ownedRows = 64

// A form is one compiled variant of the kernels of attention. It takes so many columns of a head
// at a time, and only the last form of each list takes heads that are wider.
type form struct {
	name    string
	columns int
}

var (
	tf32Forms  = []form{{"16", 16}, {"32", 32}, {"64", 64}, {"wide", 64}}
	exactForms = []form{{"exact_16", 16}, {"exact_wide", 32}}
)

// Kept is one number for each query: the logarithm of its softmax's denominator.
func (d *GPU) Kept(g *device.Groups) (queries int) {
	for i := range g.List {
		queries += g.List[i].Len
	}
	return queries
}

// An attention is a [device.Attention] with its groups on the card.
type attention struct {
	*GPU
	device.Attention
	groups groups
	dim    int
}

func (d *GPU) attention(a device.Attention) attention {
	d.expect(d.Kept(a.Groups) == a.QKV.Rows, "some row is in no group")
	return attention{d, a, d.sendGroups(a.Groups), a.QKV.Cols / 3 / a.Heads}
}

// parameters appends the arguments that all kernels of attention end with.
func (a attention) parameters(tiles int, first ...any) []any {
	window := cmp.Or(a.Window, a.Groups.Longest())
	return append(first, a.in(a.QKV.Buffer), a.in(a.Bias), a.groups.list, tiles, a.dim, a.Scale, window, a.Mask.Key, threshold(a.Mask), factor(a.Mask))
}

// tiled launches the form of a kernel that suits the heads, with a block for every 64 rows.
func (a attention) tiled(name string, args ...any) {
	forms := tf32Forms
	if a.Factors == device.Float32 {
		forms = exactForms
	}
	for len(forms) > 1 && forms[0].columns < a.dim {
		forms = forms[1:]
	}
	g, tiles := a.groups.cover(a.Heads, ownedRows, rowsOf)
	g[2] = ceilDiv(a.dim, forms[0].columns)
	a.launch(name+"_"+forms[0].name, g, a.parameters(tiles, args...)...)
}

func (d *GPU) Attend(dst device.Matrix, of device.Attention) {
	d.begin()
	defer d.end()
	a := d.attention(of)
	a.tiled("attend", d.out(dst.Buffer), d.alsoRounded(dst.Buffer), d.out(of.Kept))
	if a.Weights.Exists() {
		g, tiles := a.groups.cover(a.Heads, block, rowsOf)
		d.launch("attention_weights", g, a.parameters(tiles, d.out(a.Weights))...)
	}
}

func (d *GPU) AttendBack(dQKV, dDst, dst device.Matrix, dBias device.Buffer, of device.Attention) {
	d.begin()
	defer d.end()
	a := d.attention(of)
	means, dOut, kept := d.out(d.temporary(slotParts, of.Kept.Len)), d.in(dDst.Buffer), d.in(of.Kept)
	grad, keep := d.sum(dQKV.Buffer)
	rounded := d.alsoRounded(dQKV.Buffer)
	a.tiled("attend_back_queries", grad, rounded, keep, d.out(dBias), means, dOut, d.in(dst.Buffer), kept)
	a.tiled("attend_back_keys", grad, rounded, keep, means, dOut, kept)
}
