"""Compiles SOURCE to the bytecode file TARGET, or prints the syntax error and fails."""

import marshal
import sys
from _frozen_importlib_external import MAGIC_NUMBER  # importlib.util would double the start-up


def main(source: str, target: str) -> None:
    # Compiling text, not bytes, disregards a coding comment that predates conversion to UTF-8.
    with open(source, encoding="utf-8") as file:
        text = file.read()
    try:
        code = compile(text, source, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    with open(target, "wb") as file:
        file.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


main(*sys.argv[1:])
