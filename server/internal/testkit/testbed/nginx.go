//go:build linux

package testbed

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// nginxConfig takes the nodes' lines and the address. Requests go round the nodes, with no
// stickiness, and on to the next when one refuses the connection or is silent.
const nginxConfig = `
daemon off;
master_process off;
pid nginx.pid;
events { worker_connections 8192; }
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    map $http_upgrade $glimwick_connection { default upgrade; '' close; }
    upstream glimwick {
%s    }
    server {
        listen %s;
        location / {
            proxy_pass http://glimwick;
            proxy_next_upstream error timeout;
            proxy_connect_timeout 1s;
            proxy_read_timeout 15s;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $glimwick_connection;
            proxy_set_header Host $http_host;
            proxy_set_header X-Forwarded-Host $http_host;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
            proxy_set_header X-Forwarded-Proto $scheme;
        }
    }
}
`

func newNginx(dir, address string, nodes []*Server) (*Server, error) {
	binary, err := findProgram("nginx", "/usr/sbin", "nginx")
	if err != nil {
		return nil, err
	}
	var upstream strings.Builder
	for _, node := range nodes {
		// A node that is back gets requests at once.
		fmt.Fprintf(&upstream, "        server %s max_fails=0;\n", strings.TrimPrefix(node.URL, "http://"))
	}
	config := filepath.Join(dir, "nginx.conf")
	url := "http://" + address
	process := newProcess(filepath.Join(dir, "nginx.log"), answers(url+"/healthz"), binary, "-p", dir, "-c", config, "-e", "stderr")
	return &Server{process, url}, os.WriteFile(config, fmt.Appendf(nil, nginxConfig, upstream.String(), address), 0o600)
}
