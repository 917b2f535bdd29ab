package local

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// FindRedis returns the server's program. Valkey serves as well.
func FindRedis() (string, error) {
	for _, name := range []string{"redis-server", "valkey-server"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("the Redis server is not installed\nFix: sudo apt-get install redis-server")
}

func (f *Folder) startRedis(ctx context.Context, at endpoint) (*Child, error) {
	program, err := FindRedis()
	if err != nil {
		return nil, err
	}
	var as *syscall.Credential
	if os.Geteuid() == 0 {
		as = &syscall.Credential{Uid: redisUID, Gid: redisUID}
	}
	log, err := f.openLog("redis.log")
	if err := errors.Join(err, makeDirFor(as, at.socket, 0o755)); err != nil {
		return nil, err
	}
	// It saves nothing, as it holds nothing that matters. On standard input the password stays out of ps.
	config := fmt.Sprintf("save \"\"\nport %d\nunixsocket %s\nunixsocketperm 777\nrequirepass %s\n", at.port, at.redisSocket(), f.secrets.Redis)
	if at.host != "" {
		config += "bind " + at.host + "\n"
	}
	child := Supervise("Redis", syscall.SIGTERM, func() *exec.Cmd {
		cmd := exec.Command(program, "-")
		cmd.Dir, cmd.Env, cmd.SysProcAttr = "/", []string{"LC_ALL=C"}, &syscall.SysProcAttr{Credential: as}
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(config), log, log
		return cmd
	})
	return child, child.Await(ctx, log.Name(), func(context.Context) error {
		conn, err := net.Dial("unix", at.redisSocket())
		if err != nil {
			return err
		}
		return conn.Close()
	})
}
