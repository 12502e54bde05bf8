//go:build linux

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
)

// The chart's size, and the edges of its plot.
const (
	chartWidth, chartHeight = 720, 400
	plotLeft, plotRight     = 56, 696
	plotTop, plotBottom     = 64, 348
	topRate                 = 21
)

// colours can be told apart with any kind of colour vision.
var colours = map[string]string{glimwick: "#d55e00", floorName: "#666666", bun: "#cc79a7", socketIO: "#0072b2", colyseus: "#009e73", secure: "#e69f00"}

// curve is every window of a server at 20 frames a second, by its number of players.
func (r *results) curve(name string) series {
	all := slices.Concat(r.of("cost", name), r.of("capacity", name), r.of("long", name))
	slices.SortStableFunc(all, func(a, b window) int { return cmp.Compare(a.players, b.players) })
	return all
}

// chart has a dot for each window, and a line through the medians of those that are near each other.
func (r *results) chart() []byte {
	var svg bytes.Buffer
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	most := 1.0
	for _, name := range searched {
		for _, w := range r.curve(name) {
			most = max(most, float64(w.players))
		}
	}
	notch := 500 * math.Ceil(most/5000)
	most = notch * math.Ceil(most/notch)
	x := func(players float64) float64 { return plotLeft + (plotRight-plotLeft)*players/most }
	y := func(rate float64) float64 { return plotBottom - (plotBottom-plotTop)*min(rate, topRate)/topRate }

	draw(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="13" fill="#222">`, chartWidth, chartHeight)
	draw(`<title>Frames a second received, against players</title><rect width="100%%" height="100%%" fill="#fff"/>`)
	draw(`<text x="16" y="24" font-size="15" font-weight="bold">Frames a second received, with the server on one core</text>`)
	for rate := 0.0; rate < topRate; rate += 5 {
		draw(`<path d="M%d %.1fH%d" stroke="#ddd"/><text x="%d" y="%.1f" text-anchor="end">%.0f</text>`, plotLeft, y(rate), plotRight, plotLeft-8, y(rate)+4, rate)
	}
	for players := 0.0; players <= most; players += notch {
		draw(`<text x="%.1f" y="%d" text-anchor="middle">%s</text>`, x(players), plotBottom+18, number(players, 0))
	}
	draw(`<text x="%d" y="%d" text-anchor="middle">Players</text>`, (plotLeft+plotRight)/2, plotBottom+40)
	draw(`<circle cx="500" cy="19" r="3" fill="#fff" stroke="#222"/><text x="510" y="24">the load was at its own limit</text>`)

	for i, name := range slices.Backward(searched) {
		colour, all := colours[name], r.curve(name)
		draw(`<path d="M%d 43h18" stroke="%s" stroke-width="3"/><text x="%d" y="48">%s</text>`, plotLeft+102*i, colour, plotLeft+102*i+24, name)
		var points []byte
		for rest := all; len(rest) > 0; {
			near := 1
			for near < len(rest) && float64(rest[near].players) < 1.1*float64(rest[0].players) {
				near++
			}
			players := rest[:near].figure(func(w window) float64 { return float64(w.players) })
			points = fmt.Appendf(points, "%.1f,%.1f ", x(players.median()), y(rest[:near].figure(frameRate).median()))
			rest = rest[near:]
		}
		draw(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/>`, bytes.TrimSpace(points), colour)
		for _, w := range all {
			fill := colour
			if w.loadLimited() {
				fill = "#fff"
			}
			draw(`<circle cx="%.1f" cy="%.1f" r="3" fill="%s" stroke="%s"/>`, x(float64(w.players)), y(w.rate), fill, colour)
		}
	}
	draw(`</svg>`)
	return svg.Bytes()
}
