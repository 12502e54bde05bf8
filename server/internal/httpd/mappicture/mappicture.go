// Package mappicture draws a map from above, as the PNG that a chat app shows for its link.
package mappicture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"

	"glimwick/server/internal/game/arena"
)

// The picture has the size that link previews ask for.
const (
	Width  = 1200
	Height = 630
	margin = 27
)

// The inks are indices into a palette: the picture's own, and then one for each of arena.ChartColours.
const (
	night = iota
	beacon
	nest
	start
	ownInks
)

var ownColours = [ownInks]uint32{night: 0x0d1030, beacon: 0xffb347, nest: 0x8f86b8, start: 0xf4f1ff}

func inkOf(look string) uint8 {
	return ownInks + uint8(slices.IndexFunc(arena.ChartColours, func(c arena.ChartColour) bool { return c.Look == look }))
}

func paletteOf(theme arena.Theme) (palette color.Palette) {
	colours := ownColours[:]
	for _, c := range arena.ChartColours {
		colours = append(colours, c.RGB[theme])
	}
	for _, rgb := range colours {
		palette = append(palette, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
	}
	return palette
}

// A shape reports whether it covers a point of its cell. Both coordinates go from -1 to 1, and y grows downwards.
type shape func(x, y float64) bool

func ring(inner, outer float64) shape {
	return func(x, y float64) bool { return x*x+y*y >= inner*inner && x*x+y*y <= outer*outer }
}

func square(_, _ float64) bool  { return true }
func diamond(x, y float64) bool { return max(x, -x)+max(y, -y) <= 1 }
func cross(x, y float64) bool   { return ring(0, 0.8)(x, y) && min(max(x-y, y-x), max(x+y, -x-y)) < 0.25 }
func mushroom(x, y float64) bool {
	return y < 0.2 && ring(0, 0.95)(x, y-0.2) || y >= 0.2 && max(x, -x) < 0.3
}
func twoBlades(x, y float64) bool { return max(max(x, -x)-0.5, 0.5-max(x, -x)) < (y+1)/4 }

// looks tell the signs apart by shape as well as by colour. Bare ground has none.
var looks = []struct {
	signs string
	ink   uint8
	shape shape
}{
	{"#", inkOf("hedge"), square}, {"~", inkOf("water"), square}, {"=", inkOf("ice"), square}, {"%", inkOf("grass"), twoBlades},
	{"O", inkOf("toadstool"), mushroom}, {"L", inkOf("lamp"), ring(0, 0.7)},
	{"X", inkOf("gateX"), diamond}, {"Y", inkOf("gateY"), diamond}, {"Z", inkOf("gateZ"), diamond},
	{"B", beacon, ring(0.6, 0.95)}, {"N", nest, cross}, {"S1234", start, ring(0, 0.3)},
}

// PNG draws the rows of a valid map, in the theme with that name.
func PNG(rows []string, theme string) []byte {
	palette := paletteOf(arena.Theme(slices.Index(arena.ThemeNames, theme)))
	picture := image.NewPaletted(image.Rect(0, 0, Width, Height), palette)
	size := min((Width-2*margin)/len(rows[0]), (Height-2*margin)/len(rows))
	left, top := (Width-size*len(rows[0]))/2, (Height-size*len(rows))/2
	tiles := map[rune][]uint8{}
	for row, signs := range rows {
		for col, sign := range signs {
			if tiles[sign] == nil {
				tiles[sign] = tile(sign, size)
			}
			for y := range size {
				copy(picture.Pix[picture.PixOffset(left+col*size, top+row*size+y):], tiles[sign][y*size:(y+1)*size])
			}
		}
	}
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture) // a buffer takes all
	return file.Bytes()
}

// tile returns one cell's pixels.
func tile(sign rune, size int) []uint8 {
	pixels := bytes.Repeat([]byte{inkOf("ground")}, size*size)
	inCell := func(pixel int) float64 { return float64(2*pixel+1)/float64(size) - 1 }
	for _, look := range looks {
		if !strings.ContainsRune(look.signs, sign) {
			continue
		}
		for i := range pixels {
			if look.shape(inCell(i%size), inCell(i/size)) {
				pixels[i] = look.ink
			}
		}
	}
	return pixels
}
