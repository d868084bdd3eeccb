package cuda

import (
	"cmp"

	"github.com/logictool/logictool/neural/internal/device"
)

// A pointwise is one launch of the kernel of that name:
//
//	dst = dropout(src + bias) + residual
//	activated = f(dst)
//
// A copy, and the bias of a product, are deferred as one of these. The dropout, the residual and
// the activation that follow them in a transformer then join in, and all take one pass over memory.
type pointwise struct {
	dst, activated, src, bias, residual device.Buffer

	round device.Buffer // the result, if a product is likely to read it next
	mask  device.Mask
	f     device.Activation
}

func (d *GPU) run(p *pointwise) {
	cols := cmp.Or(p.bias.Len, p.src.Len, 1)
	rows := p.src.Len / cols
	src, bias, residual, dst, activated := d.in(p.src), d.in(p.bias), d.in(p.residual), d.out(p.dst), d.out(p.activated)
	var rounded address
	if p.round.Exists() {
		rounded = d.alsoRounded(p.round)
	}
	d.launch("pointwise", threads(rows*quads(cols)), dst, activated, rounded, src, bias, residual,
		rows, cols, int(p.f), p.mask.Key, threshold(p.mask), factor(p.mask))
}

// A place survives if 24 bits of its hash are below the threshold, and is then multiplied by the factor.
func threshold(m device.Mask) uint32 { return uint32((1 - m.Rate) * (1 << 24)) }
func factor(m device.Mask) float32   { return 1 / (1 - m.Rate) }

func (d *GPU) flush() {
	if p := d.deferred; p != nil {
		d.deferred = nil
		d.run(p)
	}
}

// joinable returns the deferred work if it is to compute b, and has not come to its residual.
func (d *GPU) joinable(b device.Buffer) *pointwise {
	if p := d.deferred; p != nil && p.dst == b && !p.residual.Exists() {
		return p
	}
	return nil
}

func (d *GPU) Copy(dst, src device.Buffer) {
	d.begin()
	defer d.end()
	dst = dst.Slice(0, src.Len)
	d.deferred = &pointwise{dst: dst, src: src, round: dst}
}

func (d *GPU) Dropout(dst, src device.Buffer, m device.Mask) {
	d.enter()
	defer d.end()
	if p := d.joinable(src); p != nil && dst == src && p.mask.Rate == 0 {
		p.mask = m
		return
	}
	d.flush()
	d.run(&pointwise{dst: dst, src: src, mask: m, round: dst})
}

func (d *GPU) Add(dst, a, b device.Buffer) {
	d.enter()
	defer d.end()
	if p := d.joinable(a); p != nil && dst == a && b.Memory != a.Memory {
		p.residual = b
		return
	}
	d.flush()
	d.run(&pointwise{dst: dst, src: a, residual: b})
}

func (d *GPU) Activate(dst, src device.Buffer, f device.Activation) {
	d.enter()
	defer d.end()
	p := d.joinable(src)
	if p == nil {
		d.flush()
		p = &pointwise{src: src}
	}
	if d.deferred, p.activated, p.round, p.f = nil, dst, dst, f; dst == src {
		p.dst = device.Buffer{}
	}
	d.run(p)
}

func (d *GPU) ActivateBack(grad, src device.Buffer, f device.Activation) {
	d.begin()
	defer d.end()
	d.launch("activate_back", threads(quads(src.Len)), d.out(grad), d.alsoRounded(grad), d.in(src), src.Len, int(f))
}

func (d *GPU) GeGLU(dst, src device.Matrix) {
	d.begin()
	defer d.end()
	d.launch("geglu", threads(dst.Rows*quads(dst.Cols)), d.out(dst.Buffer), d.alsoRounded(dst.Buffer), d.in(src.Buffer), dst.Rows, dst.Cols)
}

func (d *GPU) GeGLUBack(dSrc, dDst, src device.Matrix) {
	d.begin()
	defer d.end()
	to, keep := d.sum(dSrc.Buffer)
	d.launch("geglu_back", threads(dDst.Rows*quads(dDst.Cols)), to, d.alsoRounded(dSrc.Buffer), keep, d.in(dDst.Buffer), d.in(src.Buffer), dDst.Rows, dDst.Cols)
}
