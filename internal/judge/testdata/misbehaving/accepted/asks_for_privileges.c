#define _GNU_SOURCE
#include <errno.h>
#include <linux/sched.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>
#define REFUSED(call) if ((call) != -1) return fputs(#call, stderr), 1
int main(void) {
    // The filter answers these before the kernel looks at their arguments.
    long filtered[] = {SYS_keyctl, SYS_add_key, SYS_io_uring_setup, SYS_bpf, SYS_ptrace, SYS_mount, SYS_unshare, SYS_setns, SYS_chroot,
        SYS_perf_event_open, SYS_userfaultfd, SYS_process_vm_readv, SYS_setpriority, SYS_socket, SYS_getpid | 1 << 30};
    for (unsigned i = 0; i < sizeof filtered / sizeof *filtered; i++)
        if (syscall(filtered[i], 0, 0, 0, 0, 0) != -1 || errno != ENOSYS) return fprintf(stderr, "call %ld", filtered[i]), 1;
    struct clone_args args = {.flags = CLONE_NEWUSER, .exit_signal = SIGCHLD};
    REFUSED(syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0));
    REFUSED(syscall(SYS_clone3, &args, sizeof args));
    REFUSED(setuid(0));
    if (getuid() == 0 || getgid() == 0) return 2;
    puts("42");
}
