//go:build gpu

package cuda

import "testing"

// Traffic is what a device has asked of its driver.
type Traffic struct {
	driver
	Allocations, Waits, Up, Down int // the last two in bytes
}

// Watch counts the traffic until the test ends.
func (d *GPU) Watch(t *testing.T) *Traffic {
	seen := &Traffic{driver: d.card.driver}
	d.card.driver = seen
	t.Cleanup(func() { d.card.driver = seen.driver })
	return seen
}

func (t *Traffic) alloc(bytes int) (address, error) {
	t.Allocations++
	return t.driver.alloc(bytes)
}

func (t *Traffic) upload(dst address, src []byte) error {
	t.Up += len(src)
	return t.driver.upload(dst, src)
}

func (t *Traffic) download(dst []byte, src address) error {
	t.Waits, t.Down = t.Waits+1, t.Down+len(dst)
	return t.driver.download(dst, src)
}

// Launch launches a kernel with any arguments.
func (d *GPU) Launch(name string, args ...any) {
	d.begin()
	defer d.end()
	d.launch(name, threads(1), args...)
}
