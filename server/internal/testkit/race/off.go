//go:build !race

package race

const detecting = false
