// Release is what `make dist` runs, from the project's root: for each platform it builds a static
// binary and packs it with the docs, the deployment examples and the notices of what is inside it.
package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: release FOLDER VERSION OS/ARCH...")
	}
	if err := releaseAll(os.Args[1], os.Args[2], os.Args[3:]); err != nil {
		log.Fatal("release: ", err)
	}
}

func releaseAll(out, version string, platforms []string) error {
	var sums []byte
	for _, platform := range platforms {
		archive, err := release(out, version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		data, err := os.ReadFile(archive)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), filepath.Base(archive))
		fmt.Println(archive)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// release fills one platform's folder, and returns the path of its archive.
func release(out, version, platform string) (string, error) {
	system, arch, ok := strings.Cut(platform, "/")
	if !ok {
		return "", fmt.Errorf("not of the form OS/ARCH, such as linux/amd64")
	}
	folder := filepath.Join(out, strings.Join([]string{"glimwick", strings.ReplaceAll(version, "/", "-"), system, arch}, "-"))
	binary, archive, pack := filepath.Join(folder, "glimwick"), folder+".tar.gz", writeTarball
	if system == "windows" {
		binary, archive, pack = binary+".exe", folder+".zip", writeZip
	}
	if err := os.RemoveAll(folder); err != nil {
		return "", err
	}

	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", binary, "./server/cmd/glimwick")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return "", fmt.Errorf("go build: %w", err)
	}
	notices, err := noticesFor(binary)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(folder, "THIRD-PARTY-NOTICES.txt"), notices, 0o644); err != nil {
		return "", err
	}
	// They keep their places, so that the links between them hold.
	for _, source := range []string{"docs", "server/deploy"} {
		if err := os.CopyFS(filepath.Join(folder, source), os.DirFS(source)); err != nil {
			return "", err
		}
	}
	return archive, writeArchive(archive, folder, pack)
}
