// Package mappicture draws a map from above, as the PNG that a chat app shows for its link.
package mappicture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
)

// The picture has the size that link previews ask for.
const (
	Width  = 1200
	Height = 630
	margin = 27
)

// The inks are indices into a palette.
const (
	night = iota
	ground
	hedge
	grass
	ice
	toadstool
	water
	lamp
	gate
	beacon
	nest
	start
)

// themes have the first six inks, as the page's thumbnails do. The rest are the same in all.
var (
	themes = map[string][]uint32{
		"garden":   {0x0d1030, 0x252b5c, 0x3f9a72, 0xa5d65a, 0xb5e6f7, 0xff6f7d},
		"winter":   {0x0d1030, 0x35466f, 0xe9f1ff, 0xd8c08c, 0x7cc9e8, 0xff6f7d},
		"autumn":   {0x0d1030, 0x3d2a3f, 0xc9692c, 0xdcbd55, 0xb5e6f7, 0xc08cff},
		"rooftops": {0x0d1030, 0x2c2c48, 0xb8695e, 0x7fbf7a, 0xb5e6f7, 0xffc94f},
	}
	sharedInks = []uint32{0x2f7fe0, 0xffe08a, 0xd59bff, 0xffb347, 0x8f86b8, 0xf4f1ff}
)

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
	{"#", hedge, square}, {"~", water, square}, {"=", ice, square}, {"%", grass, twoBlades}, {"O", toadstool, mushroom},
	{"L", lamp, ring(0, 0.7)}, {"XYZ", gate, diamond}, {"B", beacon, ring(0.6, 0.95)}, {"N", nest, cross}, {"S1234", start, ring(0, 0.3)},
}

// PNG draws the rows of a valid map, in the theme with that name.
func PNG(rows []string, theme string) []byte {
	var palette color.Palette
	for _, inks := range [][]uint32{themes[theme], sharedInks} {
		for _, rgb := range inks {
			palette = append(palette, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
		}
	}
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
	pixels := bytes.Repeat([]byte{ground}, size*size)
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
