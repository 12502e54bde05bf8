package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"strings"

	"glimwick/server/internal/app"
	"glimwick/server/internal/lan"
	"glimwick/server/internal/service/cluster/directory"
)

// joinCluster opens the directory for a server whose store is open. The caller closes it.
func (s *serveCommand) joinCluster(ctx context.Context, config app.Config, own lan.Links) (*app.Cluster, error) {
	secret, err := config.Store.Secret(ctx, "nodes")
	if err != nil {
		return nil, fmt.Errorf("reading the cluster's secret: %w", err)
	}
	self := directory.Node{
		ID: strings.ToLower(rand.Text()[:10]), Version: version,
		URL: cmp.Or(s.NodeURL, own.ForNodes()), PublicURL: s.NodePublicURL,
	}
	// The bucket is named after the database, so nodes that do not share one cannot take each other's rooms.
	name := sha256.Sum256([]byte("bucket " + secret))
	opened, err := directory.Open(directory.Config{
		NATS: directory.NATS{
			URLs: s.NATSURL, CredsFile: s.NATSCreds, CAFile: s.NATSCA, CertFile: s.NATSCert, KeyFile: s.NATSKey, Replicas: s.NATSReplicas,
		},
		Bucket: fmt.Sprintf("glimwick-%x", name[:4]), Self: self.ID,
	})
	if err != nil {
		return nil, err
	}
	config.Log.Info("joining the cluster", "node", self.ID, "nodeUrl", self.URL)
	return &app.Cluster{Directory: opened, Self: self, Secret: secret}, nil
}
