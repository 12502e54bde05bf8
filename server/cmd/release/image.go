package main

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io/fs"
	"os"
	"path"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"golang.org/x/crypto/x509roots/fallback/bundle"
)

// imageUser is the user id that distroless images use, by convention, for a user who is not root.
const imageUser = 65532

const rootsNotice = `/etc/ssl/certs/ca-certificates.crt holds the root certificates of Mozilla's NSS, which are under the
Mozilla Public License 2.0, as published in the Go module golang.org/x/crypto/x509roots/fallback.`

// imageConfig says how the image is run. A test holds the Dockerfile to the same.
func imageConfig(v version) v1.Config {
	return v1.Config{
		User:         fmt.Sprintf("%d:%[1]d", imageUser),
		Env:          []string{"GLIMWICK_DATA_DIR=/data"},
		Volumes:      map[string]struct{}{"/data": {}},
		ExposedPorts: map[string]struct{}{"8080/tcp": {}},
		Entrypoint:   []string{"/glimwick"},
		Cmd:          []string{"serve"},
		Labels: map[string]string{
			"org.opencontainers.image.title":       "Glimwick",
			"org.opencontainers.image.description": summary,
			"org.opencontainers.image.version":     v.name,
			"org.opencontainers.image.created":     v.time.Format(time.RFC3339),
		},
	}
}

func imageFiles(b build) []file {
	return []file{
		b.binary,
		{name: noticesFile, mode: 0o644, data: appendNotice(b.notices.data, "Root certificates", []byte(rootsNotice+"\n"))},
		{name: "etc/ssl/certs/ca-certificates.crt", mode: 0o644, data: rootCertificates()},
		{name: "tmp", mode: fs.ModeDir | fs.ModeSticky | 0o777}, // for SQLite's large sorts
		{name: "data", mode: fs.ModeDir | 0o700, owner: imageUser},
	}
}

// rootCertificates leaves out those that Mozilla trusts only up to a date, which a PEM file cannot say.
func rootCertificates() (text []byte) {
	for root := range bundle.Roots() {
		if root.Constraint == nil {
			text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return text
}

func newImage(b build, v version) (v1.Image, error) {
	packed, err := gzippedTar(imageFiles(b), v.time)
	if err != nil {
		return nil, err
	}
	// This kind of layer works out the digest of its unpacked form too, which the image's configuration names.
	layer, err := tarball.LayerFromOpener(static.NewLayer(packed, types.OCILayer).Compressed, tarball.WithMediaType(types.OCILayer))
	if err != nil {
		return nil, err
	}
	created := v1.Time{Time: v.time}
	image, err := mutate.ConfigFile(
		mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON),
		&v1.ConfigFile{OS: b.system, Architecture: b.arch, Created: created, RootFS: v1.RootFS{Type: "layers"}, Config: imageConfig(v)},
	)
	if err != nil {
		return nil, err
	}
	return mutate.Append(image, mutate.Addendum{Layer: layer, History: v1.History{Created: created, CreatedBy: "make dist"}})
}

// imageArchive is an OCI archive of one image. Like `docker save`, it adds the manifest.json that Docker's own format has,
// so that every tool can load it.
func imageArchive(image v1.Image, v version) ([]byte, error) {
	manifest, err := image.Manifest()
	if err != nil {
		return nil, err
	}
	blob := func(d v1.Descriptor) string { return path.Join("blobs", d.Digest.Algorithm, d.Digest.Hex) }
	forDocker, err := json.Marshal(tarball.Manifest{{
		Config: blob(manifest.Config), Layers: []string{blob(manifest.Layers[0])}, RepoTags: []string{"glimwick:" + v.tag()},
	}})
	if err != nil {
		return nil, err
	}
	return ociArchive(image, v, file{name: "manifest.json", mode: 0o644, data: forDocker})
}

// indexArchive is an OCI archive of one image for several architectures, to be copied to a registry.
func indexArchive(images []v1.Image, v version) ([]byte, error) {
	var index v1.ImageIndex = empty.Index
	for _, image := range images {
		config, err := image.ConfigFile()
		if err != nil {
			return nil, err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: config.Platform()}})
	}
	return ociArchive(index, v)
}

func ociArchive(content mutate.Appendable, v version, more ...file) ([]byte, error) {
	stage, err := os.MkdirTemp("", "glimwick-image")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	names := map[string]string{
		"org.opencontainers.image.ref.name": v.tag(),
		"io.containerd.image.name":          "docker.io/library/glimwick:" + v.tag(), // which is what glimwick:TAG is short for
	}
	index := mutate.AppendManifests(empty.Index, mutate.IndexAddendum{Add: content, Descriptor: v1.Descriptor{Annotations: names}})
	if _, err := layout.Write(stage, index); err != nil {
		return nil, err
	}
	files, err := readFiles(os.DirFS(stage), ".")
	if err != nil {
		return nil, err
	}
	return plainTar(append(files, more...), v.time)
}
