//go:build linux

package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// allowedCalls is what compilers, language runtimes and the launching thread need. Every other
// call, and every call through a foreign ABI, fails with ENOSYS, which libraries take in their
// stride. Absent on purpose: socket, System V and POSIX IPC, keyrings, io_uring, bpf, ptrace,
// mounts, namespaces, and anything that changes a core or a priority.
const allowedCalls = `
	read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile copy_file_range splice
	open openat openat2 creat close close_range dup dup2 dup3 pipe pipe2 fcntl flock ioctl
	stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
	getdents getdents64 getcwd chdir fchdir umask fadvise64 readahead fsync fdatasync
	mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
	chmod fchmod fchmodat utime utimes utimensat truncate ftruncate fallocate
	brk mmap munmap mremap mprotect madvise msync mincore membarrier memfd_create
	poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
	eventfd eventfd2 timerfd_create timerfd_settime timerfd_gettime
	socketpair sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt
	clone clone3 fork vfork execve exit exit_group wait4 waitid
	futex set_robust_list set_tid_address rseq arch_prctl prctl restart_syscall
	rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack pause
	kill tkill tgkill alarm getitimer setitimer
	timer_create timer_settime timer_gettime timer_getoverrun timer_delete
	time times gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep
	getpid getppid gettid getpgid getpgrp getsid setpgid setsid
	getuid geteuid getresuid getgid getegid getresgid getgroups setuid setgid setgroups capget
	getrlimit setrlimit prlimit64 getrusage getpriority getcpu getrandom sysinfo uname
	sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min`

// ignoredCalls succeed and do nothing. Mono aborts if it cannot set a thread's priority, and .NET if
// it cannot set a thread's cores.
var ignoredCalls = []string{"sched_setscheduler", "sched_setparam", "sched_setaffinity"}

const newNamespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID |
	unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP

// refusedUses narrows calls of allowedCalls by their first argument.
var refusedUses = map[string]seccomp.Condition{
	"clone":      {Operation: seccomp.BitsSet, Value: newNamespaces},
	"socketpair": {Operation: seccomp.NotEqual, Value: unix.AF_UNIX},
	"prlimit64":  {Operation: seccomp.NotEqual, Value: 0}, // another process's limits
}

// loadSeccomp filters the calling thread and everything that it starts.
func loadSeccomp() error {
	info, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	// Each use has a filter of its own: after testing an argument, the library's code goes on as if it
	// still held the call's number.
	for name, condition := range refusedUses {
		if err := refuseUse(name, condition); err != nil {
			return fmt.Errorf("seccomp filter for %s: %w", name, err)
		}
	}
	if err := ignoreCalls(); err != nil {
		return fmt.Errorf("seccomp filter: %w", err)
	}
	// This comes last, since seccomp is itself among the calls that it refuses.
	if err := refuseUnlistedCalls(info); err != nil {
		return fmt.Errorf("seccomp filter: %w", err)
	}
	return nil
}

func refuseUse(name string, condition seccomp.Condition) error {
	use := seccomp.NameWithConditions{Name: name, Conditions: seccomp.ArgumentConditions{condition}}
	group := seccomp.SyscallGroup{Action: seccomp.ActionErrno, NamesWithCondtions: []seccomp.NameWithConditions{use}}
	return loadFilter(group, seccomp.ActionAllow, unix.ENOSYS)
}

// ignoreCalls refuses ignoredCalls with the error number 0, which a caller takes for success.
func ignoreCalls() error {
	group := seccomp.SyscallGroup{Action: seccomp.ActionErrno, Names: ignoredCalls}
	return loadFilter(group, seccomp.ActionAllow, 0)
}

func refuseUnlistedCalls(architecture *arch.Info) error {
	names := slices.DeleteFunc(strings.Fields(allowedCalls), func(name string) bool {
		_, exists := architecture.SyscallNames[name]
		return !exists
	})
	group := seccomp.SyscallGroup{Action: seccomp.ActionAllow, Names: append(names, ignoredCalls...)}
	return loadFilter(group, seccomp.ActionErrno, unix.ENOSYS)
}

// loadFilter differs from the library's own loader, which can refuse only with EPERM.
func loadFilter(group seccomp.SyscallGroup, otherwise seccomp.Action, refusal unix.Errno) error {
	policy := seccomp.Policy{DefaultAction: otherwise, Syscalls: []seccomp.SyscallGroup{group}}
	program, err := policy.Assemble()
	if err != nil {
		return err
	}
	filter := make([]unix.SockFilter, len(program))
	for i, instruction := range program {
		if ret, ok := instruction.(bpf.RetConstant); ok && ret.Val == unix.SECCOMP_RET_ERRNO|uint32(unix.EPERM) {
			instruction = bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(refusal)}
		}
		raw, err := instruction.Assemble()
		if err != nil {
			return err
		}
		filter[i] = unix.SockFilter{Code: raw.Op, Jt: raw.Jt, Jf: raw.Jf, K: raw.K}
	}
	prog := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&prog)))
	if errno != 0 {
		return errno
	}
	return nil
}
