package arena

// A ChartColour is how one thing looks from above: in the page's minimap and thumbnails, and in a link's picture.
type ChartColour struct {
	Look string
	// RGB has a colour for each of ThemeNames.
	RGB [4]uint32
}

// ChartColours lists them all. `make generate` copies it to the page.
var ChartColours = []ChartColour{
	{"ground", [...]uint32{0x252b5c, 0x35466f, 0x3d2a3f, 0x2c2c48}},
	{"hedge", [...]uint32{0x3f9a72, 0xe9f1ff, 0xc9692c, 0xb8695e}},
	{"water", inEveryTheme(0x2f7fe0)},
	{"ice", [...]uint32{0xb5e6f7, 0x7cc9e8, 0xb5e6f7, 0xb5e6f7}},
	{"grass", [...]uint32{0xa5d65a, 0xd8c08c, 0xdcbd55, 0x7fbf7a}},
	{"toadstool", [...]uint32{0xff6f7d, 0xff6f7d, 0xc08cff, 0xffc94f}},
	{"lamp", inEveryTheme(0xffe08a)},
	{"gateX", inEveryTheme(0xd59bff)},
	{"gateY", inEveryTheme(0x7dffc4)},
	{"gateZ", inEveryTheme(0xffab6b)},
}

func inEveryTheme(rgb uint32) [4]uint32 { return [...]uint32{rgb, rgb, rgb, rgb} }
