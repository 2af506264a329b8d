package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"runtime"
	"time"
)

// Server is a site that listens.
type Server struct {
	site     *Site
	listener net.Listener
}

// Listen takes a port on the loopback interface, and no other. Port 0 is any that is free.
func (s *Site) Listen(port uint16) (*Server, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, fmt.Errorf("%w: choose another with --port, or any with --port 0", err)
	}
	return &Server{s, listener}, nil
}

// Address is where to begin. It has the token.
func (s *Server) Address() string { return entrance(s.listener, s.site.token) }

// OpenBrowser asks the desktop to show the site.
func (s *Server) OpenBrowser() error {
	words := []string{"xdg-open"}
	switch runtime.GOOS {
	case "darwin":
		words = []string{"open"}
	case "windows":
		words = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	return exec.Command(words[0], append(words[1:], entrance(s.listener, s.site.ticket))...).Run()
}

// Serve answers until ctx ends, which also stops the queries that are running.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler:           s.site,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	err := server.Serve(s.listener)
	// A page holds its lane until its queries, or its snapshot, have stopped.
	for _, lane := range s.site.lanes {
		lane <- struct{}{}
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
