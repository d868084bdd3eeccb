package report

import (
	"fmt"
	"math"
	"strings"
)

// A plot is a drawing in the units of its SVG. Its colours come from the style
// sheet, so that it suits a light and a dark page, which a picture from a plotting library cannot.
type plot struct {
	Title, Note    string
	XLabel, YLabel string
	Keys           []key

	Frame          box
	XTicks, YTicks []tick
	Cells          []cell
	Lines          []line
	Dots           []dot
}

type box struct{ Left, Top, Right, Bottom float64 }

// Centre returns the middle of the width, and Middle that of the height.
func (b box) Centre() float64 { return (b.Left + b.Right) / 2 }
func (b box) Middle() float64 { return (b.Top + b.Bottom) / 2 }

// Height leaves room for the labels below the frame.
func (b box) Height() float64 { return b.Bottom + 42 }

type tick struct {
	At    float64
	Label string
}

// baseline is the series of what scorers are compared with. Theirs are numbered from 0.
const baseline = -1

type key struct {
	Series int
	Name   string
}

type line struct {
	Series int
	Points string
}

type dot struct {
	Series  int
	X, Y, R float64
	Hollow  bool
	Tip     string
}

type cell struct {
	Series            int
	X, Y, W, H, Shade float64
	Tip               string
}

// A point is a place in the frame, from 0 to 1 on each axis.
type point struct{ x, y float64 }

func newPlot(title, note, xLabel, yLabel string) plot {
	return plot{Title: title, Note: note, XLabel: xLabel, YLabel: yLabel, Frame: box{50, 10, 346, 230}}
}

func (p *plot) x(x float64) float64 { return round(p.Frame.Left + x*(p.Frame.Right-p.Frame.Left)) }
func (p *plot) y(y float64) float64 { return round(p.Frame.Bottom - y*(p.Frame.Bottom-p.Frame.Top)) }

func round(x float64) float64 { return math.Round(100*x) / 100 }

// ticks divides an axis that runs from 0 to top into quarters.
func ticks(place func(float64) float64, top float64) (all []tick) {
	for i := range 5 {
		all = append(all, tick{place(float64(i) / 4), fmt.Sprintf("%.3g", top*float64(i)/4)})
	}
	return all
}

func (p *plot) line(series int, points ...point) {
	var b strings.Builder
	for _, pt := range points {
		fmt.Fprintf(&b, "%v,%v ", p.x(pt.x), p.y(pt.y))
	}
	p.Lines = append(p.Lines, line{series, b.String()})
}

func (p *plot) dot(series int, at point, radius float64, tip string) {
	p.Dots = append(p.Dots, dot{Series: series, X: p.x(at.x), Y: p.y(at.y), R: round(radius), Tip: tip})
}

// legend names the scorers, and their baseline.
func (p *plot) legend(scorers []Scored, base string) {
	for i, e := range scorers {
		p.Keys = append(p.Keys, key{i, e.Name})
	}
	if base != "" {
		p.Keys = append(p.Keys, key{baseline, base})
	}
}
