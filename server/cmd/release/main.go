// Release is what `make dist` runs, from the project's root. For each platform it builds a static binary and packs
// it with the docs, the deployment examples and the notices of what is inside it. For Linux it also makes a .deb,
// an .rpm and a container image. The same commit and toolchain give the same bytes.
//
// It is a module of its own, so that the packagers' many dependencies are not the game's.
package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

const (
	summary     = "Multiplayer game for the browser, and its server"
	noticesFile = "THIRD-PARTY-NOTICES.txt"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: release FOLDER VERSION OS/ARCH...")
	}
	version, err := newVersion(os.Args[2])
	if err == nil {
		err = (&release{out: os.Args[1], version: version}).packAll(os.Args[3:])
	}
	if err != nil {
		log.Fatal("release: ", err)
	}
}

// release is the files of one version, as they are written into a folder.
type release struct {
	out     string
	version version
	sums    []byte
	images  []v1.Image
}

// build is what is shipped for one platform.
type build struct {
	system, arch string
	// name is that of its folder, and the start of its archive's.
	name            string
	binary, notices file
	// manual is the docs and the examples. They keep their places, so that the links between them hold.
	manual []file
}

func (r *release) packAll(platforms []string) error {
	for _, platform := range platforms {
		if err := r.pack(platform); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
	}
	if len(r.images) > 1 {
		err := r.save("glimwick-"+r.version.tag()+"-linux.image.tar", func() ([]byte, error) { return indexArchive(r.images, r.version) })
		if err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), r.sums, 0o644)
}

func (r *release) pack(platform string) error {
	b, err := r.compile(platform)
	if err != nil {
		return err
	}
	files := append([]file{b.binary, b.notices}, b.manual...)
	if err := writeFiles(filepath.Join(r.out, b.name), files); err != nil {
		return err
	}
	extension, archive := ".tar.gz", gzippedTar
	if b.system == "windows" {
		extension, archive = ".zip", zipped
	}
	err = r.save(b.name+extension, func() ([]byte, error) { return archive(inFolder(b.name, files), r.version.time) })
	if err != nil || (platform != "linux/amd64" && platform != "linux/arm64") {
		return err
	}

	for _, format := range packageFormats {
		if err := r.save(b.name+format.extension, func() ([]byte, error) { return format.pack(b, r.version) }); err != nil {
			return err
		}
	}
	image, err := newImage(b, r.version)
	if err != nil {
		return err
	}
	r.images = append(r.images, image)
	return r.save(b.name+".image.tar", func() ([]byte, error) { return imageArchive(image, r.version) })
}

// save writes one of the release's files, and notes its sum.
func (r *release) save(name string, pack func() ([]byte, error)) error {
	data, err := pack()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	path := filepath.Join(r.out, name)
	if err := os.WriteFile(path, data, 0o644); err != nil {
		return err
	}
	r.sums = fmt.Appendf(r.sums, "%x  %s\n", sha256.Sum256(data), name)
	fmt.Println(path)
	return nil
}

func (r *release) compile(platform string) (b build, err error) {
	system, arch, ok := strings.Cut(platform, "/")
	if !ok {
		return b, fmt.Errorf("not of the form OS/ARCH, such as linux/amd64")
	}
	b = build{
		system: system, arch: arch, name: strings.Join([]string{"glimwick", r.version.tag(), system, arch}, "-"),
		binary: file{name: "glimwick", mode: 0o755}, notices: file{name: noticesFile, mode: 0o644},
	}
	if system == "windows" {
		b.binary.name += ".exe"
	}
	binary := filepath.Join(r.out, b.name, b.binary.name)
	if err := os.RemoveAll(filepath.Dir(binary)); err != nil {
		return b, err
	}

	command := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X 'main.version="+r.version.name+"'", "-o", binary, "./server/cmd/glimwick")
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return b, fmt.Errorf("go build: %w", err)
	}
	if b.binary.data, err = os.ReadFile(binary); err != nil {
		return b, err
	}
	if b.notices.data, err = noticesFor(binary); err != nil {
		return b, err
	}
	b.manual, err = readFiles(os.DirFS("."), "docs", "server/deploy")
	return b, err
}
