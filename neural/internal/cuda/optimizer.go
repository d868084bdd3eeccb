package cuda

import "github.com/logictool/logictool/neural/internal/device"

// chunk is how many numbers a block of the optimiser's kernels takes.
const chunk = 32 * block

// SumSquares waits once, however many buffers there are.
func (d *GPU) SumSquares(all ...device.Buffer) float64 {
	d.begin()
	defer d.end()
	blocks := 0
	for _, b := range all {
		d.put(blocks, b.Len)
		d.putAddresses(d.in(b))
		blocks += ceilDiv(b.Len, chunk)
	}
	jobs, parts, total := d.send(gradientTable), d.temporary(slotParts, blocks), d.temporary(slotMoreParts, 1)
	d.launch("sum_squares", grid{blocks, 1, 1}, d.out(parts), jobs, len(all))
	d.launch("sum_all", threads(1), d.out(total), d.in(parts), blocks)
	var sum [1]float32
	d.read(sum[:], total)
	return float64(sum[0])
}

func (d *GPU) Optimize(all []device.Parameter, u device.Update) {
	d.begin()
	defer d.end()
	blocks := 0
	for _, p := range all {
		d.put(blocks, p.Weight.Len, int(number(p.Decay)), 0)
		d.putAddresses(d.out(p.Weight), d.in(p.Grad), d.out(p.Mean), d.out(p.Square), d.alsoRounded(p.Weight))
		blocks += ceilDiv(p.Weight.Len, chunk)
	}
	d.launch("adamw", grid{blocks, 1, 1}, d.send(parameterTable), len(all), u.Keep1, u.Take1, u.Keep2, u.Take2, u.Rate, u.Epsilon, u.Shrink)
}
