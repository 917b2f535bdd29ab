"""What a traced program calls. Package trace describes the report."""

import builtins
from struct import Struct, error as DoesNotFit

WHOLE, REAL, LINE = 0, 1, 2
PER_SITE, PER_CALL, MAX_ITEMS = 40, 2048, 8
pack_whole, pack_real, pack_head = Struct("<IIqq").pack, Struct("<IIdd").pack, Struct("<cIq").pack

counts: dict = {}
events: list = []
middle = None


def report() -> bytes:
    content = b"".join(events[:PER_CALL])
    head = pack_head(b"T", 8 + len(content), sum(counts.values()))
    counts.clear()
    events.clear()
    return head + content


def compare(site: int, a: object, b: object) -> None:
    counts[site] = count = counts.get(site, 0) + 1
    if count > PER_SITE:
        return
    try:
        events.append(pack_whole(site, WHOLE, a, b))
    except DoesNotFit:
        compare_others(site, a, b)


def compare_others(site: int, a: object, b: object) -> None:
    if isinstance(a, (str, list, tuple)) and type(a) is type(b):
        compare_sequences(site, a, b)
    elif isinstance(a, int) and isinstance(b, int) and 0 <= a < 2**64 and 0 <= b < 2**64:
        events.append(pack_whole(site, WHOLE, (a ^ 2**63) - 2**63, (b ^ 2**63) - 2**63))
    elif isinstance(a, int) and isinstance(b, int):
        events.append(pack_real(site, REAL, max(-1e300, min(a - b, 1e300)), 0))
    elif isinstance(a, (int, float)) and isinstance(b, (int, float)) and abs(a) < 1e300 > abs(b):
        events.append(pack_real(site, REAL, a, b))


def compare_sequences(site: int, a: object, b: object) -> None:
    if len(a) != 1 or len(b) != 1:
        events.append(pack_whole(site, WHOLE, len(a), len(b)))
    if len(a) != len(b):
        return
    for x, y in zip(a[:PER_SITE], b):
        if type(x) is type(y) is str and len(x) == len(y) == 1:
            x, y = ord(x), ord(y)
        if not isinstance(x, (int, float)) or not isinstance(y, (int, float)):
            return
        compare(site + 1, x, y)
        if x != y:
            return


def _quarry_eq(site: int, a: object, b: object) -> object:
    compare(site, a, b)
    return a == b


def _quarry_ne(site: int, a: object, b: object) -> object:
    compare(site, a, b)
    return a != b


def _quarry_lt(site: int, a: object, b: object) -> object:
    compare(site, a, b)
    return a < b


def _quarry_le(site: int, a: object, b: object) -> object:
    compare(site, a, b)
    return a <= b


def _quarry_gt(site: int, a: object, b: object) -> object:
    compare(site, a, b)
    return a > b


def _quarry_ge(site: int, a: object, b: object) -> object:
    compare(site, a, b)
    return a >= b


def _quarry_keep(_: int, value: object) -> object:
    global middle
    middle = value
    return value


def _quarry_kept(_: int) -> object:
    return middle


def _quarry_truth(site: int, value: object) -> object:
    compare(site, value, 0)
    return value


def _quarry_among(site: int, value: object, items: object) -> object:
    for i, item in zip(range(MAX_ITEMS), items):
        compare(site + 2 * i, value, item)
    return value


def _quarry_within(site: int, part: object, whole: object) -> bool:
    found = part in whole
    if type(whole) is str:  # To begin with a text is one way to hold it.
        compare(site, part if found else whole[:len(part)], part)
    elif type(whole) in (tuple, list, set, frozenset, dict) and len(whole) <= MAX_ITEMS:
        _quarry_among(site, part, whole)
    elif type(whole) is range:
        _quarry_among(site, part, (whole.start, whole.stop))
    return found


def _quarry_without(site: int, part: object, whole: object) -> bool:
    return not _quarry_within(site, part, whole)


def _quarry_startswith(site: int, whole: object, part: object) -> object:
    if type(whole) is type(part) is str:
        compare(site, whole[:len(part)], part)
    return whole.startswith(part)


def _quarry_endswith(site: int, whole: object, part: object) -> object:
    if type(whole) is type(part) is str:
        compare(site, whole[-len(part):], part)
    return whole.endswith(part)


def _quarry_get(site: int, table: object, key: object, *otherwise: object) -> object:
    if type(table) is dict and len(table) <= MAX_ITEMS:
        _quarry_among(site, key, table)
    return table.get(key, *otherwise)


def _quarry_choose(site: int, function: object, a: object, b: object) -> object:
    compare(site, a, b)
    return function(a, b)


def _quarry_line(site: int, line: int) -> None:
    counts[site] = count = counts.get(site, 0) + 1
    if count == 1:
        events.append(pack_whole(site, LINE, line, 0))


vars(builtins).update((name, value) for name, value in list(globals().items()) if name.startswith("_quarry_"))
