//go:build infra && linux

package disttest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"glimwick/server/internal/config"
	"glimwick/server/internal/testkit/must"
)

const examples = project + "/server/deploy/"

// expectServeAccepts loads a container's variables as serve does, which by itself passes over a name that it does not know.
func expectServeAccepts(t *testing.T, args []string, variables map[string]string) (settings config.Settings) {
	t.Helper()
	var commands struct {
		Serve config.Settings `cmd:""`
	}
	if len(args) == 0 {
		args = []string{"serve"} // the image's own
	}
	command, err := kong.Must(&commands, config.Decimal).Parse(args)
	must.Succeed(t, err)
	for name, value := range variables {
		setting, ours := strings.CutPrefix(name, "GLIMWICK_")
		if !ours {
			continue
		}
		setting = strings.ToLower(strings.ReplaceAll(setting, "_", "-"))
		if !slices.ContainsFunc(command.Flags(), func(flag *kong.Flag) bool { return flag.Name == setting }) {
			t.Errorf("%s is no setting", name)
		}
		t.Setenv(name, value)
	}
	must.Succeed(t, commands.Serve.Load(command))
	return commands.Serve
}

func TestComposeAndServeAcceptTheComposeFile(t *testing.T) {
	compose := func(variables ...string) *exec.Cmd {
		command := exec.Command(program(t, "docker-compose"), "--env-file", os.DevNull, "--file", examples+"compose.yaml", "config", "--format", "json")
		command.Env = variables
		return command
	}
	var file struct {
		Services map[string]struct {
			Image       string
			Command     []string
			Environment map[string]string
		}
	}
	must.Succeed(t, json.Unmarshal([]byte(output(t, compose("VERSION="+version, "DOMAIN=play.example.com"))), &file))
	service := file.Services["glimwick"]
	run(t, "skopeo", "inspect", "docker-archive:"+artifact(".image.tar")+":"+service.Image)
	if settings := expectServeAccepts(t, service.Command, service.Environment); settings.PublicURL != "https://play.example.com/" {
		t.Errorf("the public address is %q", settings.PublicURL)
	}

	complaint, _ := compose("VERSION=" + version).CombinedOutput()
	expectIn(t, string(complaint), "DOMAIN", "the name at which players reach this machine")
}

// startKubernetes runs an API server with no nodes, and returns its kubectl. It checks and stores objects, and runs none.
func startKubernetes(t *testing.T) (kubectl func(args ...string) *exec.Cmd) {
	dir := t.TempDir()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must.Succeed(t, err)
	encoded, err := x509.MarshalECPrivateKey(key)
	must.Succeed(t, err)
	keyFile, tokens, token := filepath.Join(dir, "key.pem"), filepath.Join(dir, "tokens.csv"), rand.Text()
	must.Succeed(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encoded}), 0o600))
	must.Succeed(t, os.WriteFile(tokens, []byte(token+",admin,admin,system:masters\n"), 0o600))

	start(t, exec.Command(program(t, "etcd"), "--data-dir", filepath.Join(dir, "etcd")))
	api := start(t, exec.Command(program(t, "kube-apiserver"),
		"--etcd-servers=http://127.0.0.1:2379", "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		"--cert-dir="+dir, "--token-auth-file="+tokens, "--service-cluster-ip-range=192.0.2.0/24",
		"--service-account-issuer=test", "--service-account-key-file="+keyFile, "--service-account-signing-key-file="+keyFile))
	kubectl = func(args ...string) *exec.Cmd {
		command := exec.Command(program(t, "kubectl"), append([]string{
			"--server=https://127.0.0.1:6443", "--certificate-authority=" + filepath.Join(dir, "apiserver.crt"), "--token=" + token,
		}, args...)...)
		command.Env = []string{"HOME=" + dir} // and so not the developer's own clusters
		return command
	}
	must.Succeed(t, api.await(func() error { return kubectl("get", "--raw=/readyz").Run() }))
	return kubectl
}

func TestKubernetesAndServeAcceptTheManifests(t *testing.T) {
	kubectl, manifests := startKubernetes(t), read(t, examples, "kubernetes.yaml")
	output(t, kubectl("create", "namespace", "game"))
	output(t, kubectl("label", "namespace", "game", "pod-security.kubernetes.io/warn=restricted"))
	apply := func(text string) *exec.Cmd {
		command := kubectl("apply", "--namespace=game", "--validate=strict", "--warnings-as-errors", "--filename=-")
		command.Stdin = strings.NewReader(text)
		return command
	}
	complaint, _ := apply(strings.Replace(manifests, "minReadySeconds", "minReadySecond", 1)).CombinedOutput()
	expectIn(t, string(complaint), `unknown field "spec.minReadySecond"`)
	output(t, apply(manifests))

	var container struct {
		Args []string
		Env  []struct{ Name, Value string }
	}
	stored := output(t, kubectl("get", "deployment", "glimwick", "--namespace=game", "--output=jsonpath={.spec.template.spec.containers[0]}"))
	must.Succeed(t, json.Unmarshal([]byte(stored), &container))
	variables := map[string]string{}
	for _, secret := range regexp.MustCompile(`--from-literal=(\w+)=(\S+)`).FindAllStringSubmatch(manifests, -1) {
		variables[secret[1]] = secret[2]
	}
	const podIP = "192.0.2.7"
	for _, variable := range container.Env {
		variables[variable.Name] = strings.ReplaceAll(variable.Value, "$(POD_IP)", podIP)
	}
	if s := expectServeAccepts(t, container.Args, variables); len(s.NATSURL) == 0 || s.NodeURL != fmt.Sprintf("http://%s:8080/", podIP) {
		t.Errorf("the settings are not a node's: %+v", s)
	}
}
