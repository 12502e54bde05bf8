package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/validate"
)

// These tests pack a stand-in for the binary. testkit/disttest installs and runs the real thing.

var someVersion = version{"v1.2.3", noon}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func buildFor(arch string) build {
	return build{
		system: "linux", arch: arch,
		binary:  file{name: "glimwick", mode: 0o755, data: []byte(arch)},
		notices: file{name: noticesFile, mode: 0o644},
		manual:  must(readFiles(os.DirFS("../../.."), "server/deploy")),
	}
}

func TestAZipHoldsOneFolderWithoutHiddenFiles(t *testing.T) {
	source := fstest.MapFS{"deploy/compose.yaml": {}, "deploy/.env": {Data: []byte("a secret")}, "other/file": {}}
	data := must(zipped(inFolder("windows", must(readFiles(source, "deploy"))), noon))
	var names []string
	for _, entry := range must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		names = append(names, entry.Name)
	}
	if !slices.Equal(names, []string{"windows/", "windows/deploy/", "windows/deploy/compose.yaml"}) {
		t.Errorf("the archive holds %v", names)
	}
}

func TestTheImageForBothArchitecturesHasEachOnesBinary(t *testing.T) {
	images := []v1.Image{must(newImage(buildFor("amd64"), someVersion)), must(newImage(buildFor("arm64"), someVersion))}
	files := map[string]string{}
	for name, data := range untar(bytes.NewReader(must(indexArchive(images, someVersion)))) {
		files[name] = string(data)
	}
	outer := must(layout.ImageIndexFromPath(folderOf(t, files)))
	index := must(outer.ImageIndex(must(outer.IndexManifest()).Manifests[0].Digest))
	if err := validate.Index(index); err != nil {
		t.Fatal(err)
	}
	binaries := map[string]string{}
	for _, manifest := range must(index.IndexManifest()).Manifests {
		layer := must(must(index.Image(manifest.Digest)).Layers())[0]
		binaries[manifest.Platform.String()] = string(untar(must(layer.Uncompressed()))["glimwick"])
	}
	if !maps.Equal(binaries, map[string]string{"linux/amd64": "amd64", "linux/arm64": "arm64"}) {
		t.Errorf("got %v", binaries)
	}
}

func untar(from io.Reader) map[string][]byte {
	files, archive := map[string][]byte{}, tar.NewReader(from)
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		if header.Typeflag == tar.TypeReg {
			files[header.Name] = must(io.ReadAll(archive))
		}
	}
	return files
}

func TestTheDockerfileRunsItsImageInTheSameWay(t *testing.T) {
	dockerfile, config := string(must(os.ReadFile("../../deploy/Dockerfile"))), imageConfig(someVersion)
	want := []string{
		"USER " + config.User,
		"ENV " + strings.Join(config.Env, " "),
		"VOLUME " + strings.Join(slices.Sorted(maps.Keys(config.Volumes)), " "),
		"EXPOSE " + strings.ReplaceAll(strings.Join(slices.Sorted(maps.Keys(config.ExposedPorts)), " "), "/tcp", ""),
		fmt.Sprintf("ENTRYPOINT %s", must(json.Marshal(config.Entrypoint))),
		fmt.Sprintf("CMD %s", must(json.Marshal(config.Cmd))),
	}
	if end := strings.Join(want, "\n") + "\n"; !strings.HasSuffix(dockerfile, end) {
		t.Errorf("the Dockerfile does not end with:\n%s", end)
	}
}
