#!/usr/bin/env python3
"""An output validator of the package format that calls a testlib interactor, another judge's checker, or both.
With neither, it compares lines.

wrapper.json names their commands. An argument quarry:KIND:WORTH says how a test is scored: KIND is
pass-fail, sample, share or points, and WORTH is a fraction, or empty if the test has no bound.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from fractions import Fraction
from typing import Any, List, NamedTuple, NoReturn, Optional, Tuple

ACCEPT, REFUSE, FAIL = 42, 43, 1
STATUSES = {
    "ok": (0, 0xAC, 42),
    "wrong answer": (1, 5, 0xAB, 43),
    "wrong output format": (2, 4, 0xAA, 43),
    "unexpected eof": (8, 43),
    "FAIL": (3, 6, 0xA3),
}
WORDS = (
    r"(ok|wrong answer|wrong output format|unexpected eof|FAIL|partially correct \((\d{1,9})\)"
    r"|points (?:message length exceeds \d+, the message is truncated: )?(points_info=\S*|[-+.\deE]+))(?:\s|$)"
)
CRASH = r"(?m)^(Traceback \(most recent call last\)|goroutine \d+ \[|See file to check exit message)"
NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")

here = os.path.dirname(os.path.abspath(__file__))
with open(os.path.join(here, "wrapper.json"), encoding="utf-8") as settings_file:
    settings = json.load(settings_file)
input_path, answer_path, feedback = map(os.path.abspath, sys.argv[1:4])
output_path = os.path.join(feedback, "output")


class Result(NamedTuple):
    kind: str  # a key of STATUSES, partial or points
    number: Optional[Fraction] = None
    scale: str = settings["scale"]


def write(name: str, text: str) -> None:
    with open(os.path.join(feedback, name), "a", encoding="utf-8") as file:
        file.write(text)


def fail(reason: str) -> NoReturn:
    write("judgemessage.txt", reason + "\n")
    sys.exit(FAIL)


def explanations(pattern: str, said: str, status: int) -> List[Result]:
    """Lists the results in standard error that go with the exit status."""
    results = []
    for words, partial, points in re.findall(pattern, said):
        if partial and status in (int(partial) % 256, (int(partial) + 50) % 256):
            results.append(Result("partial", Fraction(partial)))
        elif points.startswith("points_info=") and status == 7:
            results.append(Result("points"))
        elif NUMBER.fullmatch(points.encode()) and Fraction(points) >= 0 and status == 7:
            results.append(Result("points", Fraction(points)))
        elif status in STATUSES.get(words, ()):
            results.append(Result(words))
    return results


def read_result(said: str, status: int) -> Result:
    lines = explanations("(?m)^" + WORDS, said, status)
    if lines:
        return lines[-1]
    glued = set(explanations(WORDS, said, status))
    if len(glued) == 1:
        return glued.pop()
    if glued or re.search("(?m)^" + WORDS, said) or re.search(CRASH, said):
        return Result("FAIL")
    if status == 0:
        return Result("ok")
    return Result("wrong answer" if status in (1, 2, 4, 8) else "FAIL")


def run(role: str, arguments: List[str], **options: Any) -> subprocess.CompletedProcess:
    command = settings[role][:-1] + [os.path.join(here, settings[role][-1])]
    # The program keeps our descriptors, which the files may be, and our deafness to SIGPIPE.
    ended = subprocess.run(
        command + arguments, stderr=subprocess.PIPE, close_fds=False, restore_signals=False, **options
    )
    write("judgemessage.txt", ended.stderr.decode(errors="replace"))
    return ended


def call(role: str, arguments: List[str]) -> List[Result]:
    """Runs a testlib program, and ends here unless it accepts. Returns the partial result that it gave, if any."""
    ended = run(role, arguments)
    result = read_result(ended.stderr.decode(errors="replace"), ended.returncode)
    if result.kind == "FAIL":
        fail(f"the {role} failed, with status {ended.returncode}")
    if result.kind == "ok":
        return []
    if result.kind in STATUSES or result.number == 0:
        sys.exit(REFUSE)
    if result.scale == "share-or-percent":
        return [result._replace(scale="percent" if result.number and result.number > 1 else "share")]
    return [result]


def first_number(text: bytes) -> Optional[Fraction]:
    words = text.split()
    return Fraction(words[0].decode()) if words and NUMBER.fullmatch(words[0]) else None


def ask_hustoj(_: List[str]) -> Optional[Fraction]:
    return Fraction(run("checker", [input_path, answer_path, output_path]).returncode == 0)


def ask_hustoj_percent(_: List[str]) -> Optional[Fraction]:
    return Fraction(max(0, run("checker", [input_path, answer_path, output_path]).returncode), 100)


def ask_qduoj(_: List[str]) -> Optional[Fraction]:
    with open(input_path, "rb") as test:
        status = run("checker", [input_path, output_path], stdin=test).returncode
    return Fraction(status == 0) if status in (0, 1) else None


def ask_syzoj(_: List[str]) -> Optional[Fraction]:
    with tempfile.TemporaryDirectory(dir=feedback) as folder:
        for name, path in ("input", input_path), ("answer", answer_path), ("user_out", output_path):
            shutil.copyfile(path, os.path.join(folder, name))
        with open(os.path.join(folder, "code"), "wb"):
            pass
        ended = run("checker", [], cwd=folder, stdout=subprocess.PIPE)
    percent = first_number(ended.stdout)
    return None if percent is None or ended.returncode < 0 else percent / 100


def ask_lemon(arguments: List[str]) -> Optional[Fraction]:
    full = arguments[0] if arguments else "100"
    score_path, message_path = os.path.join(feedback, "lemon-score"), os.path.join(feedback, "judgemessage.txt")
    ended = run("checker", [input_path, output_path, answer_path, full, score_path, message_path])
    if ended.returncode != 0 or not os.path.exists(score_path):
        return None
    with open(score_path, "rb") as file:
        score = first_number(file.read())
    return None if score is None else min(Fraction(1), score / int(full))


# Each gives the share of the test that the output earns, or None if the checker failed.
PROTOCOLS = {
    "hustoj": ask_hustoj,
    "hustoj-percent": ask_hustoj_percent,
    "qduoj": ask_qduoj,
    "syzoj": ask_syzoj,
    "lemon": ask_lemon,
}


def check(arguments: List[str]) -> List[Result]:
    """Does for a checker of any protocol what call does."""
    if settings["checker_protocol"] == "testlib":
        return call("checker", [input_path, output_path, answer_path] + arguments)
    share = PROTOCOLS[settings["checker_protocol"]](arguments)
    if share is None or not 0 <= share <= 1:
        fail("the checker broke its protocol")
    if share == 0:
        sys.exit(REFUSE)
    return [] if share == 1 else [Result("points", share, "share")]


def laid_out(path: str) -> list:
    """Reads what matters of a file to the comparison."""
    with open(path, "rb") as file:
        lines = file.read().rstrip().split(b"\n")
    if settings["comparison"] == "lines":
        return [line.rstrip() for line in lines]
    if settings["comparison"] == "tokens-by-line":
        return [line.split() for line in lines]
    return [line.replace(b"\r", b"") for line in lines]


def split_arguments(arguments: List[str]) -> Tuple[dict, List[str]]:
    """Parts ours and the default validator's from the checker's."""
    options, others = {}, []
    remaining = iter(arguments)
    for argument in remaining:
        if argument.startswith("quarry:"):
            options["scoring"] = argument.split(":")[1:]
        elif argument in TOLERANCES:
            options[argument] = float(next(remaining))
        elif argument in ("case_sensitive", "space_change_sensitive"):
            options[argument] = True
        else:
            others.append(argument)
    return options, others


def tokens(path: str, options: dict) -> List[bytes]:
    with open(path, "rb") as file:
        text = file.read()
    if "case_sensitive" not in options:
        text = text.lower()
    return re.split(rb"(\s+)", text) if "space_change_sensitive" in options else text.split()


def matches(got: bytes, want: bytes, options: dict) -> bool:
    if got == want or not (NUMBER.fullmatch(got) and NUMBER.fullmatch(want)):
        return got == want
    miss = abs(float(got) - float(want))
    absolute = options.get("float_absolute_tolerance", options.get("float_tolerance"))
    relative = options.get("float_relative_tolerance", options.get("float_tolerance"))
    return absolute is not None and miss <= absolute or relative is not None and miss <= relative * abs(float(want))


def compare_transcript(options: dict) -> None:
    mode = settings["transcript"]
    written = os.path.getsize(output_path) > 0
    if mode == "ignore" or mode != "compare" and not written:
        return
    got, want = tokens(output_path, options), tokens(answer_path, options)
    if len(got) == len(want) and all(matches(g, w, options) for g, w in zip(got, want)):
        return
    if mode != "compare" and os.path.getsize(answer_path) == 0:
        fail("the interactor wrote a file for a checker, and there is none")
    sys.exit(REFUSE)


def scale_of(result: Result, bounded: bool) -> str:
    if result.kind == "partial" and result.scale != "points":
        return "percent"
    return result.scale or ("share" if bounded and result.number <= 1 else "points")


def is_full(result: Result, worth: Fraction) -> bool:
    if result.number is None or result.kind == "partial":
        return False
    if result.scale:
        return result.number >= {"share": 1, "percent": 100, "points": worth}[result.scale]
    return result.number in (1, 100) or 1 < result.number == worth


def earned(result: Result, worth: Optional[Fraction]) -> Fraction:
    if result.number is None:
        fail("quitpi gives no number to score the test by")
    scale = scale_of(result, worth is not None)
    if scale == "points":
        return result.number
    share = result.number / 100 if scale == "percent" else result.number
    if worth is None or share > 1:
        fail("the result is no share of what the test is worth")
    return share * worth


def decide(results: List[Result], kind: str, worth: Optional[Fraction]) -> int:
    if kind == "sample":  # which has no worth that points could be held against
        results = [r for r in results if r.number is None or scale_of(r, True) != "points"]
    if kind in ("sample", "pass-fail"):
        return ACCEPT if all(is_full(result, worth) for result in results) else REFUSE
    score = min((earned(result, worth) for result in results), default=worth)
    if kind == "points" and score is not None:
        write("score.txt", f"{float(score):.9f}\n")
    elif kind == "share" and score != worth:
        if round(score, 6) > round(worth, 6):
            fail("the result is more than the test is worth")
        write("score_multiplier.txt", f"{min(1.0, float(score / worth)):.15f}\n")
    return ACCEPT


def main() -> int:
    options, others = split_arguments(sys.argv[4:])
    results = []
    with open(output_path, "wb") as output:
        if "interactor" not in settings:
            output.write(sys.stdin.buffer.read())
    if "interactor" in settings:
        results += call("interactor", [input_path, output_path, answer_path])
    if "checker" in settings:
        results += check(others)
    elif "interactor" in settings:
        compare_transcript(options)
    elif laid_out(output_path) != laid_out(answer_path):
        return REFUSE
    kind, worth = options.get("scoring", ("pass-fail", "100"))
    return decide(results, kind, Fraction(worth) if worth else None)


sys.exit(main())
