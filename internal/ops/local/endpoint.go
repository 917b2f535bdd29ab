package local

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"

	"quarry/internal/base/settings"
	"quarry/internal/store"
)

const (
	defaultSharePort = 15432
	// socketPort only names Postgres's socket.
	socketPort = 5432
)

// endpoint is where a server listens: in a socket folder, and on TCP if host is set.
type endpoint struct {
	socket string
	host   string
	port   int
}

// The URLs hold no & or space, so that a shell can source the env files.

func (e endpoint) postgresURL(role, password, database string) string {
	return fmt.Sprintf("postgres://%s:%s@:%d/%s?host=%s", role, password, cmp.Or(e.port, socketPort), database, e.socket)
}

func (e endpoint) redisSocket() string { return e.socket + "/redis.sock" }

func (e endpoint) redisURL(password string) string {
	return fmt.Sprintf("unix://:%s@%s", password, e.redisSocket())
}

// Share is where other hosts reach Postgres. Redis takes the port after it.
type Share struct {
	Host string
	Port int
}

// ParseShare reads HOST or HOST:PORT, and checks that both ports are free.
func ParseShare(addr string) (*Share, error) {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		host, port = strings.Trim(addr, "[]"), strconv.Itoa(defaultSharePort)
	}
	ip, err := net.ResolveIPAddr("ip", cmp.Or(host, "0.0.0.0"))
	number, portErr := strconv.Atoi(port)
	if err != nil || portErr != nil || number < 1 || number > 65534 {
		return nil, fmt.Errorf("--share wants an address of this host, as HOST or HOST:PORT; got %q", addr)
	}
	for _, port := range []int{number, number + 1} {
		listener, err := net.Listen("tcp", net.JoinHostPort(ip.String(), strconv.Itoa(port)))
		if err != nil {
			return nil, fmt.Errorf("--share: %w\nFix: give an address of this host with two free ports in a row", err)
		}
		listener.Close()
	}
	return &Share{Host: ip.String(), Port: number}, nil
}

func (s *Share) urls(secrets secrets) settings.Services {
	host := s.Host
	if name, err := os.Hostname(); err == nil && net.ParseIP(host).IsUnspecified() {
		host = name
	}
	at := func(port int) string { return net.JoinHostPort(host, strconv.Itoa(port)) }
	return settings.Services{
		DatabaseURL: fmt.Sprintf("postgres://%s:%s@%s/%s?sslmode=disable", store.WorkerRole, secrets.Worker, at(s.Port), database),
		RedisURL:    fmt.Sprintf("redis://:%s@%s", secrets.Redis, at(s.Port+1)),
	}
}
