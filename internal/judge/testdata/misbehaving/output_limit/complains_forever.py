import sys
while True:
    sys.stderr.write("debug " * 1000)
