import os
status = dict(line.split(":\t") for line in open("/proc/self/status") if ":\t" in line)
assert all(int(status["Cap" + kind], 16) == 0 for kind in ["Inh", "Prm", "Eff", "Bnd", "Amb"]), status
assert int(status["NoNewPrivs"]) == 1 and int(status["Seccomp"]) == 2, status
assert sorted(os.listdir("/proc/self/fd")) == ["0", "1", "2", "3"], os.listdir("/proc/self/fd")
core = os.sched_getaffinity(0)
os.sched_setaffinity(0, range(1024))  # which is ignored
assert len(core) == 1 and os.sched_getaffinity(0) == core
print(42)
