package cuda

import "github.com/logictool/logictool/neural/internal/device"

func (d *GPU) Mix(dst, src device.Matrix, m *device.Sparse) {
	d.begin()
	defer d.end()
	for i, r := range m.Rows {
		for j := r.Start; j < r.End(); j++ {
			d.sums.add(i, j, r.Weight)
		}
	}
	d.gather(dst.Buffer, false, src)
}

func (d *GPU) MixBack(dSrc, dDst device.Matrix, m *device.Sparse) {
	d.begin()
	defer d.end()
	for i, r := range m.Rows {
		for j := r.Start; j < r.End(); j++ {
			d.sums.add(j, i, r.Weight)
		}
	}
	d.gather(dSrc.Buffer, true, dDst)
}

func (d *GPU) Paste(dst, src device.Matrix, col int) {
	d.begin()
	defer d.end()
	d.launch("paste", threads(src.Rows*quads(src.Cols)), d.out(dst.Buffer)+4*address(col), dst.Cols, false, d.in(src.Buffer), src.Cols, src.Rows, src.Cols)
}

func (d *GPU) PasteBack(dSrc, dDst device.Matrix, col int) {
	d.begin()
	defer d.end()
	to, keep := d.sum(dSrc.Buffer)
	d.launch("paste", threads(dSrc.Rows*quads(dSrc.Cols)), to, dSrc.Cols, keep, d.in(dDst.Buffer)+4*address(col), dDst.Cols, dSrc.Rows, dSrc.Cols)
}

// warps returns a grid with a warp for each of n rows.
func warps(n int) grid { return threads(32 * n) }

func (d *GPU) Norm(dst, src device.Matrix, gain, bias, stats device.Buffer, epsilon float32) {
	d.begin()
	defer d.end()
	d.launch("norm_rows", warps(src.Rows), d.out(dst.Buffer), d.alsoRounded(dst.Buffer), d.out(stats),
		d.in(src.Buffer), d.in(gain), d.in(bias), src.Rows, src.Cols, epsilon)
}

func (d *GPU) NormBack(dSrc, dDst, src device.Matrix, gain, stats, dGain, dBias device.Buffer) {
	d.begin()
	defer d.end()
	to, keep := d.sum(dSrc.Buffer)
	d.launch("norm_rows_back", warps(src.Rows), to, keep, d.in(dDst.Buffer), d.in(src.Buffer), d.in(gain), d.in(stats), src.Rows, src.Cols)
	d.sumRows(dBias, dDst, gainSums{dGain, src.Buffer, stats})
}

func (d *GPU) Gate(dst, src device.Matrix, gates device.Buffer) {
	d.begin()
	defer d.end()
	d.launch("gate", threads(src.Rows*quads(src.Cols)), d.out(dst.Buffer), d.in(src.Buffer), d.in(gates), src.Rows, src.Cols)
}

func (d *GPU) GateBack(dSrc device.Matrix, dGates device.Buffer, dDst, src device.Matrix, gates device.Buffer) {
	d.begin()
	defer d.end()
	to, keep := d.sum(dSrc.Buffer)
	toGates, keepGates := d.sum(dGates)
	d.launch("gate_back", warps(src.Rows), to, keep, toGates, keepGates, d.in(dDst.Buffer), d.in(src.Buffer), d.in(gates), src.Rows, src.Cols)
}
