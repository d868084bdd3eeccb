package op

import "github.com/logictool/logictool/neural/internal/device"

// A shelf holds the idle buffers of all tensors of one shape. A tensor takes a
// buffer when it is computed, and returns it after its last reader. Once the
// largest batch has passed, nothing more is allocated.
type shelf struct {
	shelfKey
	idle []device.Buffer
}

type shelfKey struct {
	rows any // whatever decides the number of rows
	cols int
}

func (g *Graph) tensor(rows any, cols int) *Tensor {
	key := shelfKey{rows, cols}
	if g.shelves[key] == nil {
		g.shelves[key] = &shelf{shelfKey: key}
	}
	return &Tensor{cols: cols, shelf: g.shelves[key]}
}

// rowsOf returns what decides the number of rows of t.
func rowsOf(t *Tensor) any {
	if t.shelf == nil {
		return t
	}
	return t.shelf.rows
}

// take returns a buffer that is large enough for t. The last one returned is
// the likeliest to be in the cache.
func (g *Graph) take(t *Tensor) device.Buffer {
	n := t.rows * t.cols
	if last := len(t.shelf.idle) - 1; last >= 0 {
		b := t.shelf.idle[last]
		t.shelf.idle[last], t.shelf.idle = device.Buffer{}, t.shelf.idle[:last]
		if b.Len >= n {
			return b
		}
	}
	return g.dev.Alloc(n + n/16)
}

func (s *shelf) put(b *device.Buffer) {
	if b.Exists() {
		s.idle, *b = append(s.idle, *b), device.Buffer{}
	}
}

func (t *Tensor) view(b device.Buffer) device.Matrix {
	return device.Matrix{Buffer: b.Slice(0, t.rows*t.cols), Rows: t.rows, Cols: t.cols}
}

func (t *Tensor) matrix() device.Matrix   { return t.view(t.value) }
func (t *Tensor) gradient() device.Matrix { return t.view(t.grad) }

// optional returns the value of an input that may be nil.
func optional(t *Tensor) device.Buffer {
	if t == nil {
		return device.Buffer{}
	}
	return t.matrix().Buffer
}

// fill gives t its rows and a buffer for its value.
func (g *Graph) fill(t *Tensor, rows int) device.Matrix {
	t.rows, t.pending = rows, t.readers
	t.value = g.take(t)
	return t.matrix()
}

// overwrite is fill for an operation that can work in place: out gets the
// buffer of in, if nothing else will read that.
func (g *Graph) overwrite(out, in *Tensor) (dst, src device.Buffer) {
	src = in.matrix().Buffer
	if in.shelf == out.shelf && in.pending == 1 {
		out.shelf.put(&in.value)
	}
	return g.fill(out, in.rows).Buffer, src
}

// done notes that one pass has read each tensor.
func done(tensors ...*Tensor) {
	for _, t := range tensors {
		if t.pending--; t.pending <= 0 && t.shelf != nil {
			t.shelf.put(&t.value)
		}
	}
}

// backward runs the backward pass of s, and returns the buffers that are then idle.
func backward(s *step) {
	s.backward()
	done(s.kept...)
	s.out.shelf.put(&s.out.grad)
	s.out.hasGrad = false
	for _, in := range s.inputs {
		if !in.needsGrad && in.shelf != nil {
			in.shelf.put(&in.grad)
		}
	}
}

// grad returns the gradient of t, and whether it holds a sum to add to. If not,
// the caller must write all of it.
func (g *Graph) grad(t *Tensor) (device.Matrix, bool) {
	if !t.grad.Exists() {
		if t.shelf == nil {
			t.grad = g.dev.Alloc(t.value.Len) // frozen, but its kernel writes a gradient anyway
		} else {
			t.grad = g.take(t)
		}
	}
	had := t.hasGrad
	t.hasGrad = t.needsGrad
	return t.gradient(), had
}

// sum returns the gradient of t, ready to be added to.
func (g *Graph) sum(t *Tensor) device.Matrix {
	d, had := g.grad(t)
	if !had {
		g.dev.Zero(d.Buffer)
	}
	return d
}

// pass adds the gradient of out to that of in. With last, it may hand the buffer over instead.
func (g *Graph) pass(in, out *Tensor, last bool) {
	switch {
	case !in.needsGrad:
	case last && !in.hasGrad && in.shelf == out.shelf:
		in.grad, in.hasGrad, out.grad = out.grad, true, device.Buffer{}
	default:
		if d, had := g.grad(in); had {
			g.dev.Add(d.Buffer, d.Buffer, out.gradient().Buffer)
		} else {
			g.dev.Copy(d.Buffer, out.gradient().Buffer)
		}
	}
}
