"""Compiles each SOURCE to bytecode in the folder OUT, or prints a syntax error and fails."""

import marshal
import posix
import sys
from _frozen_importlib_external import MAGIC_NUMBER  # importlib.util would double the start-up


def translate(source: str, out: str) -> None:
    # Compiling text, not bytes, disregards a coding comment that predates conversion to UTF-8.
    with open(source, encoding="utf-8") as file:
        text = file.read()
    try:
        code = compile(text, source, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    for folder in source.split("/")[:-1]:
        out += "/" + folder
        if not posix.access(out, posix.F_OK):
            posix.mkdir(out)
    with open(f"{out}/{source.rpartition('/')[2]}c", "wb") as file:
        file.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


for name in sys.argv[2:]:
    translate(name, sys.argv[1])
