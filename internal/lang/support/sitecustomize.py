"""Runs before every Python program: only the memory limit bounds its recursion."""

import sys

LIMIT = 2**30
sys.setrecursionlimit(LIMIT)


def lift_limit_on_calls_through_c():
    """CPython 3.12 and 3.13 count these apart, as in @lru_cache or max(f(v) for v in a), and stop at
    a few thousand. No API sets that count, but in a thread's state it follows the recursion limit."""
    import _ctypes
    import _thread

    class Int(_ctypes._SimpleCData):
        _type_ = "i"

    class Address(_ctypes._SimpleCData):
        _type_ = "P"

    class Function(_ctypes.CFuncPtr):
        _flags_ = _ctypes.FUNCFLAG_CDECL | _ctypes.FUNCFLAG_PYTHONAPI
        _restype_ = Address

    thread_state = Function(_ctypes.dlsym(_ctypes.dlopen(None), "PyThreadState_Get"))

    def lift():
        fields = (Int * 20).from_address(thread_state())
        for i in range(6, 19):  # past three pointers
            if fields[i] == sys.getrecursionlimit() and 0 < fields[i] - fields[i - 1] < 100:
                fields[i + 1] = LIMIT
                return

    def lifting(start):
        def start_lifted(function, *args, **options):
            def run(*args, **kwargs):
                lift()
                return function(*args, **kwargs)

            return start(run, *args, **options)

        return start_lifted

    lift()
    for name in "start_new_thread", "start_joinable_thread":
        if hasattr(_thread, name):
            setattr(_thread, name, lifting(getattr(_thread, name)))


if sys.implementation.name == "cpython" and sys.version_info[:2] in ((3, 12), (3, 13)):
    try:
        lift_limit_on_calls_through_c()
    except ImportError:  # A build without ctypes can at least use the cache that is written in Python.
        import _functools

        del _functools._lru_cache_wrapper
