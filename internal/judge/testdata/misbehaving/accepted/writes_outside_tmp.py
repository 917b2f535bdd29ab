import os
for path in ["/x", "/program/x", "/program/main.pyc", "/usr/lib/x", "/opt/prepared/x", "/dev/x", "/proc/self/oom_score_adj"]:
    try:
        open(path, "a")
        exit("opened " + path)
    except OSError:
        pass
for change in [lambda: os.write(0, b"0"), lambda: os.write(os.open("/dev/stdin", os.O_WRONLY), b"0"), lambda: os.truncate("/dev/stdin", 0)]:
    try:
        change()
        exit("changed the input")
    except OSError:
        pass
print(42)
