package cuda

import "github.com/logictool/logictool/neural/internal/device"

func (d *GPU) Rotate(qkv device.Matrix, r device.Rotation) {
	d.begin()
	defer d.end()
	groups, dim := d.sendGroups(r.Groups), r.Angles.Cols
	g, tiles := groups.cover(qkv.Cols/dim, block, func(g *device.Group) int { return g.Len * dim / 2 })
	d.launch("rotate", g, d.out(qkv.Buffer), d.alsoRounded(qkv.Buffer), d.in(r.Angles.Buffer), dim, float32(1-2*number(r.Back)), groups.list, tiles)
}

func (d *GPU) RelativeBias(bias device.Buffer, r device.Relative) {
	d.begin()
	defer d.end()
	groups := d.sendGroups(r.Groups)
	g, tiles := groups.cover(r.Heads, block, func(g *device.Group) int { return g.Width * g.Width })
	d.launch("relative_bias", g, d.out(bias), d.in(r.QKV.Buffer), d.in(r.Positions.Buffer),
		r.Positions.Rows/2, r.QKV.Cols/3/r.Heads, r.Scale, groups.list, tiles)
}

func (d *GPU) RelativeBiasBack(dQKV, dPositions device.Matrix, dBias device.Buffer, r device.Relative) {
	d.begin()
	defer d.end()
	const terms = 2 // of the queries, and of the keys
	groups, middle, dim := d.sendGroups(r.Groups), r.Positions.Rows/2, r.QKV.Cols/3/r.Heads
	g, tiles := groups.cover(r.Heads, block, func(g *device.Group) int { return g.Len * quads(dim) })
	d.launch("relative_back_tokens", grid{g[0], r.Heads, terms},
		d.out(dQKV.Buffer), d.in(dBias), d.in(r.Positions.Buffer), middle, dim, r.Scale, groups.list, tiles)
	d.launch("relative_back_positions", grid{ceilDiv(r.Positions.Rows*quads(dim), block), r.Heads, terms},
		d.out(dPositions.Buffer), d.in(dBias), d.in(r.QKV.Buffer), middle, dim, r.Scale, groups.list, len(groups.List))
}
