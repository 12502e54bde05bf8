package httpd

// This file is a server as a node of a cluster. A lone server has no node, and none of this runs.

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"glimwick/server/internal/engine/room"
	"glimwick/server/internal/service/cluster"
	"glimwick/server/internal/service/cluster/directory"
	"glimwick/shared/protocol"
)

// maxPolicyBytes bounds the nodes' addresses in a page's policy: nginx takes 4 KB of headers. A page reaches the others by relay.
const maxPolicyBytes = 2048

// Cluster makes a server one node of many.
type Cluster struct {
	// Directory is open. Its opener closes it, after Serve has returned.
	Directory *directory.Directory
	// Self is this node's id, addresses and version.
	Self directory.Node
	// Secret is the same on every node, and known to nobody else.
	Secret string
}

func (s *Server) setUpNode() {
	c := s.config.Cluster
	if c == nil {
		return
	}
	c.Self.Build = s.site.build
	s.peers = newPeers(c.Secret)
	s.Node = cluster.New(cluster.Config{
		Directory: c.Directory, Store: s.Store, Keeper: s.Keeper, Loop: s.Loop, Log: s.log,
		Self: c.Self, Headroom: s.Headroom, Health: func() any { return s.health() },
	})
}

// join is loop.Join, here or wherever the room is.
func (s *Server) join(ctx context.Context, v room.Visitor, sent bool) error {
	if s.Node == nil {
		return s.Loop.Join(ctx, v)
	}
	return s.Node.Join(ctx, v, sent)
}

// pointDirectly adds the other node's own address to a goodbye that sends somebody there.
func (s *Server) pointDirectly(c echo.Context, err error) {
	if c.Response().Header().Get("Set-Cookie") != "" {
		return // the ticket would hold the cookie that has just been replaced, and a relay brings the new one
	}
	if goodbye, is := errors.AsType[*protocol.Goodbye](err); is && goodbye.Reason == protocol.ReasonElsewhere {
		if node, _ := s.Node.Directory.Node(goodbye.Node); node.PublicURL != "" {
			goodbye.Direct = socketURL(node) + "?node=" + node.ID + "&ticket=" + s.peers.issue(secretOf(c), s.config.Now())
		}
	}
}

func socketURL(node directory.Node) string {
	return "ws" + strings.TrimPrefix(node.PublicURL, "http") + "ws"
}

// socketPolicy is what a page's content policy must add for it to reach the nodes directly.
func (s *Server) socketPolicy() string {
	if s.Node == nil {
		return ""
	}
	var policy strings.Builder
	for _, node := range s.Node.Directory.Nodes() {
		if node.PublicURL != "" && policy.Len() < maxPolicyBytes {
			policy.WriteString(" " + socketURL(node))
		}
	}
	return "; connect-src 'self'" + policy.String()
}

// isCurrent reports whether a page is up to date. In a rolling upgrade, that of either release is.
func (s *Server) isCurrent(build string) bool {
	if build == "" || build == s.site.build {
		return true
	}
	return s.Node != nil && slices.ContainsFunc(s.Node.Directory.Nodes(), func(node directory.Node) bool { return node.Build == build })
}
