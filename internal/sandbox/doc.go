// Package sandbox runs strangers' programs in Linux containers and reports what they used.
//
// Starting a container costs far more than a small test does, so containers are pooled. Each has a
// long-lived PID 1, which is this same executable started under another name (see init.go). It
// holds the mount, PID, network, IPC and UTS namespaces and a read-only root, and it starts every
// program from one thread that has already given up new privileges and loaded the seccomp filter.
// A run gets a new process, a new memory cgroup and an empty /tmp. When it ends, every process
// left in the container is killed and reaped before anything is reported.
//
// Inside a container:
//
//	/program  the files given to Box.Load, read-only
//	/tmp      the only writable place, in memory and charged to the run; also the working directory
//	/usr/...  the host's programs and libraries, and the mounts given to Pool.Start, all read-only
//
// To follow a run, read pool.go, run.go and pump.go for the host's side, wire.go for what crosses
// over, and then init.go, launcher.go and execute.go for the container's.
//
// The package reports facts and decides no verdicts. An error from it always means that the host
// failed, never that the program misbehaved. docs/sandbox.md states the threat model.
package sandbox
