"""Makes it fail to run text. The library may still load its modules, and write a namedtuple or a dataclass."""

import os
import sys

LIBRARY = tuple(folder + "/" for folder in sys.path if folder.startswith((sys.prefix + "/", sys.exec_prefix + "/")))
WRITERS = ("/collections/__init__.py", "/dataclasses.py", "/typing.py", "/ast.py", "/_structseq.py")
MAKES_CODE = {"compile", "code.__new__", "marshal.loads", "marshal.load"}
LEAVES = {"os.system", "os.exec", "os.posix_spawn", "subprocess.Popen", "ctypes.call_function", "gc.get_objects"}
WATCHED = frozenset(MAKES_CODE | LEAVES | {"import"})


def in_library(path):
    return isinstance(path, str) and os.path.normpath(path).startswith(LIBRARY)


def is_allowed(event, args, caller):
    if event in LEAVES:
        return False
    if event == "import":
        return args[1] is None or in_library(args[1])
    if caller.startswith("<frozen importlib"):
        return event != "compile" or in_library(args[1])
    if event == "compile":
        return in_library(caller) and caller.endswith(WRITERS)
    return caller != PROGRAM


def hook(event, args):
    if event in WATCHED and not is_allowed(event, args, sys._getframe(1).f_code.co_filename):
        raise RuntimeError("text cannot be run here")


PROGRAM = sys._getframe(1).f_code.co_filename
if hasattr(sys, "addaudithook"):
    sys.addaudithook(hook)
