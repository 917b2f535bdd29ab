"""Ends a program that runs text. The library may still load its modules, and write a namedtuple or a dataclass."""

import builtins
import sys
from posix import _exit
from sys import _getframe

PROGRAM = _getframe(1).f_code.co_filename
LIBRARY = tuple(folder + "/" for folder in sys.path if folder.startswith((sys.prefix + "/", sys.exec_prefix + "/")))
WRITERS = ("/collections/__init__.py", "/dataclasses.py", "/_structseq.py")
PARSERS = ("/typing.py", "/ast.py", "/annotationlib.py")
LEAVES = {"os.system", "os.exec", "os.posix_spawn", "subprocess.Popen", "ctypes.call_function", "gc.get_objects"}
WATCHED = LEAVES | {"compile", "exec", "code.__new__", "function.__new__"}


def in_library(path):
    return path.__class__ is "".__class__ and path.startswith(LIBRARY) and ".." not in path


def is_importing(frame):
    """Reports whether a module is being loaded, with none of the program's code running inside that."""
    while frame and frame.f_code.co_filename != PROGRAM:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


def is_allowed(event, args, frame):
    caller = frame.f_code.co_filename
    if caller.startswith("<frozen importlib"):
        return event != "compile" or in_library(args[1])
    if in_library(caller) and is_importing(frame):
        return True
    if event in LEAVES or caller == PROGRAM:
        return False
    if in_library(caller):
        return caller.endswith(WRITERS) or event == "compile" and caller.endswith(PARSERS)
    # The harness of a puzzle runs what has been compiled.
    return event != "compile" and not caller.startswith("<")


def hook(event, args):
    if event in WATCHED and not is_allowed(event, args, _getframe(1)):
        _exit(1)


def watched(function):
    """Stands in for a built-in function where the interpreter has no audit events."""

    def call(source, *args, **options):
        event = "exec" if source.__class__ is hook.__code__.__class__ else "compile"
        if not is_allowed(event, (source, *args, None), _getframe(1)):
            _exit(1)
        return function(source, *args, **options)

    return call


if sys.implementation.name == "cpython":
    sys.addaudithook(hook)
else:
    builtins.exec, builtins.eval, builtins.compile = watched(exec), watched(eval), watched(compile)
