package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"

	"quarry/internal/store"
)

const (
	postgresDir = "postgres"
	superuser   = "postgres"
	siteRole    = "quarry"
	database    = "quarry"

	// Postgres refuses root, and its own user may be unable to enter the folders above the data
	// folder. So it inherits the folder as a descriptor, and is given that as the path.
	inheritedDir = "/proc/self/fd/3"

	// Only workers may come in over the network.
	accessRules = "local all all scram-sha-256\nhost " + database + " " + store.WorkerRole + " all scram-sha-256\n"
)

// postgresUser is nil unless we are root. initdb insists on a user that has a name.
func postgresUser(dataDir string) (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	if info, err := os.Stat(dataDir); err == nil && owner(info).Uid != 0 {
		return owner(info), nil
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		account, err = user.Lookup("nobody")
	}
	if err != nil {
		return nil, fmt.Errorf("no user to run Postgres as: %w\nFix: sudo useradd --system postgres", err)
	}
	uid, uidErr := strconv.Atoi(account.Uid)
	gid, gidErr := strconv.Atoi(account.Gid)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, errors.Join(uidErr, gidErr)
}

func postgresCommand(program string, as *syscall.Credential, dir *os.File, args ...string) *exec.Cmd {
	cmd := exec.Command(program, append([]string{"-D", inheritedDir}, args...)...)
	cmd.Dir, cmd.Env, cmd.ExtraFiles = "/", []string{"PATH=/usr/bin:/bin", "LC_ALL=C", "TZ=UTC"}, []*os.File{dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: as}
	return cmd
}

// initPostgres makes the cluster under another name first, so that an interrupted start leaves
// nothing half made.
func (f *Folder) initPostgres(bin string, as *syscall.Credential) error {
	path := f.path(postgresDir + ".new")
	if err := errors.Join(os.RemoveAll(path), makeDirFor(as, path, 0o700)); err != nil {
		return err
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	password, w, err := os.Pipe()
	if err != nil {
		return err
	}
	defer password.Close()
	_, err = w.WriteString(f.secrets.Superuser + "\n")
	if err := errors.Join(err, w.Chmod(0o644), w.Close()); err != nil {
		return err
	}
	cmd := postgresCommand(bin+"/initdb", as, dir, "--username", superuser, "--pwfile", "/dev/stdin",
		"--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C", "--data-checksums")
	cmd.Stdin = password
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, out)
	}
	if err := os.WriteFile(path+"/pg_hba.conf", []byte(accessRules), 0o600); err != nil {
		return err
	}
	return os.Rename(path, f.path(postgresDir))
}

func (f *Folder) startPostgres(ctx context.Context, at endpoint) (*Child, error) {
	bin, err := f.findServer()
	if err != nil {
		return nil, err
	}
	_, versionErr := os.Stat(f.path(postgresDir + "/PG_VERSION"))
	as, err := postgresUser(f.path(postgresDir))
	if err == nil && errors.Is(versionErr, fs.ErrNotExist) {
		err = f.initPostgres(bin, as)
	}
	if err := errors.Join(err, makeDirFor(as, at.socket, 0o755)); err != nil {
		return nil, err
	}
	dir, dirErr := os.Open(f.path(postgresDir))
	log, logErr := f.openLog("postgres.log")
	if err := errors.Join(dirErr, logErr); err != nil {
		return nil, err
	}
	// SIGINT is Postgres's fast shutdown.
	child := Supervise("Postgres", syscall.SIGINT, func() *exec.Cmd {
		cmd := postgresCommand(bin+"/postgres", as, dir, "-k", at.socket, "-h", at.host, "-p", strconv.Itoa(cmp.Or(at.port, socketPort)),
			"-c", "max_connections=300", "-c", "autovacuum_naptime=10s", "-c", "log_checkpoints=off")
		cmd.Stdout, cmd.Stderr = log, log
		return cmd
	})
	var admin *store.Store
	err = child.Await(ctx, log.Name(), func(ctx context.Context) (err error) {
		admin, err = store.Open(ctx, at.postgresURL(superuser, f.secrets.Superuser, "postgres"))
		return err
	})
	if err != nil {
		return child, err
	}
	defer admin.Close()
	return child, admin.Provision(ctx, database, siteRole, f.secrets.Site, f.secrets.Worker)
}
