"""Measure each speed target beside its baseline. `make bench` runs this; name benchmarks to run only those."""

import itertools
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

import marking_screen
import online
import psutil
from answers import varied_pairs
from solves import SOLVES

GRADER = [sys.executable, "-m", "grader"]
ANSWERS = 20_000
BASELINE_ANSWERS = 600


def timed(command, **options):
    start = time.perf_counter()
    run = subprocess.run(command, check=True, capture_output=True, encoding="utf-8", **options)
    return time.perf_counter() - start, run.stdout


def timed_with_memory(command):
    """Seconds, and the peak of the resident memory of the process and its workers together, in MB."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    done = threading.Event()
    threading.Thread(target=lambda: (process.wait(), done.set())).start()
    while not done.wait(0.1):
        try:
            peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))
        except psutil.NoSuchProcess:
            continue
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, peak / 1e6


def math_verify_seconds(some):
    from math_verify import parse, verify

    verify(parse("$1$"), parse("$x$"))
    start = time.perf_counter()
    for key, answer in some:
        is_a_sentence = "$" in answer or " is " in answer
        verify(parse(f"${key}$"), parse(answer if is_a_sentence else f"${answer}$"))
    return (time.perf_counter() - start) / len(some)


def check_seconds(requests, workers=""):
    """For each request, through the command, without the time that it takes to answer the first."""
    lines = [json.dumps(request) + "\n" for request in requests]
    first, _ = timed([*GRADER, "check"], input=lines[0])
    whole, output = timed([*GRADER, "check"], input="".join(lines), env=os.environ | {"GRADER_WORKERS": workers})
    assert not {json.loads(line)["status"] for line in output.splitlines()} & {"error", "review"}
    return (whole - first) / (len(lines) - 1)


def answers():
    every = list(varied_pairs(ANSWERS))
    requests = [{"key": key, "answer": answer} for key, answer in every]
    ours, alone = check_seconds(requests), check_seconds(requests, "1")
    theirs = math_verify_seconds(every[:BASELINE_ANSWERS])
    return (
        f"{alone * 1e3:.3f} ms an answer on one core ({ours * 1e3:.3f} on all); math-verify {theirs * 1e3:.1f} ms: "
        f"{theirs / alone:.0f} times (target 25; {theirs / ours:.0f} on all cores)"
    )


def derivation_seconds(request):
    """Its model is derived beforehand, as it is once for all who share a variant."""
    from grader import check

    asked = {name: request[name] for name in ("model", "data", "ask")}
    check("", **asked)
    start = time.perf_counter()
    check(request["answer"], **asked)
    return time.perf_counter() - start


def derivations():
    """DERIVATIONS may name another file of `grader check` requests, such as one of real work."""
    path = Path(os.environ.get("DERIVATIONS", Path(__file__).parent.parent / "tests/cases/blind-proofs.jsonl"))
    requests = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
    ours = median(map(derivation_seconds, requests))
    theirs = math_verify_seconds(list(varied_pairs(BASELINE_ANSWERS)))
    return (
        f"{ours * 1e3:.0f} ms for the median of {len(requests)}; math-verify {theirs * 1e3:.1f} ms a pair: "
        f"{ours / theirs:.1f} pairs (target 10)"
    )


def typst_seconds(root):
    """Typst alone, in one process, on the same sheets."""
    from grader.course.folder import Folder
    from grader.course.issued import load_issued
    from grader.render.sheet import as_pdf
    from grader.services.publishing import missing_papers

    folder = Folder(root)
    papers = missing_papers(folder, load_issued(folder), ["pdf"], "", set(folder.sheets.iterdir()))
    contents = [content for one in papers for content in one.sheets.values()]
    start = time.perf_counter()
    for content in contents:
        as_pdf(content)
    return time.perf_counter() - start


def issue(root, students, *options):
    timed([*GRADER, "init", root, "--seed", "benchmark"])
    return timed_with_memory([*GRADER, "generate", root, "--count", str(students), *options])


def pdfs():
    with tempfile.TemporaryDirectory() as root:
        ours, _ = issue(root, 300, "--format", "pdf")
        theirs = typst_seconds(Path(root))
    return f"{ours:.1f} s for 300 students; Typst alone {theirs:.1f} s: {ours / theirs:.1f} times (target 2)"


def handed_in(root):
    """Every third student hands in a neighbour's answers, so that wrong answers are diagnosed too."""
    from grader.course.spreadsheets import as_csv
    from grader.course.table_files import read_sheets

    ((header, *rows),) = read_sheets("key.csv", Path(root, "key", "key.csv").read_bytes())
    work = [[row[0], *rows[n - (n % 3 == 0)][1:]] for n, row in enumerate(rows)]
    Path(root, "work.csv").write_bytes(as_csv([header, *work]))
    return str(Path(root, "work.csv"))


def issue_and_grade(students):
    with tempfile.TemporaryDirectory() as root:
        issuing, issuing_peak = issue(root, students)
        grading, grading_peak = timed_with_memory([*GRADER, "grade", root, handed_in(root)])
    return issuing, grading, max(issuing_peak, grading_peak)


def cpu_seconds(*arguments):
    """Of the command, its start-up and its workers together."""
    before = os.times()
    timed([*GRADER, *arguments])
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def regrading():
    with tempfile.TemporaryDirectory() as root:
        issue(root, 300, "--format", "html")
        work = handed_in(root)
        first = cpu_seconds("grade", root, work)
        again = cpu_seconds("grade", root, work)
        override = cpu_seconds("override", root, "S001", "1c", "0.5")
    return (
        f"CPU for 300 students: first grading {first:.1f} s; nothing new {again:.1f} s, {again / first:.2f}; "
        f"one override {override:.1f} s, {override / first:.2f} (targets 0.25)"
    )


def next_case():
    with tempfile.TemporaryDirectory() as course:
        root = Path(course, "hw")
        issue(root, 300, "--format", "html")
        timed([*GRADER, "grade", root, marking_screen.hand_in(root)])
        marking_screen.mark_many(root)
        timed([*GRADER, "grade", root])
        paces = "; ".join(marking_screen.timings(root))
    return f"300 students, {marking_screen.MARKS_BEFORE} marks in the log; {paces} (target 200)"


def online_class():
    """Larger and larger, until a target is missed."""
    lines = []
    for count in itertools.count(300, 100):
        with tempfile.TemporaryDirectory() as course:
            issue(Path(course, "hw"), count, "--format", "html")
            tally = online.lesson(Path(course, "hw"))
        lines.append(f"\n  {count} students: {tally}")
        if not tally.holds:
            break
    return "targets 300 ms and 60 s" + "".join(lines)


def solve_seconds(case):
    """In a process of its own, so that nothing is cached, and once the libraries have loaded."""
    return json.loads(timed([sys.executable, str(Path(__file__).with_name("solves.py")), json.dumps(case)])[1])


def solves():
    timings = [(*solve_seconds(case), case[2]) for case in SOLVES]
    report = []
    for kind, target in (("exact", 1), ("numeric", 5)):
        own = sorted((seconds, ask) for seconds, is_exact, ask in timings if is_exact == (kind == "exact"))
        middle, (longest, ask) = median(seconds for seconds, _ in own), own[-1]
        report.append(f"{len(own)} {kind}: median {middle:.2f} s, longest {longest:.2f} s, {ask} (target {target})")
    return "; ".join(report)


def issuing_seconds(problem):
    with tempfile.TemporaryDirectory() as root:
        timed([*GRADER, "init", root, "--seed", "benchmark", "--problems", problem])
        return cpu_seconds("generate", root, "--count", "300")


def two_parameters():
    ours, theirs = issuing_seconds("normal-both-unknown"), issuing_seconds("10.1")
    return f"CPU for 300 students: {ours:.1f} s; problem 10.1 {theirs:.1f} s: {ours / theirs:.1f} times (target 3)"


def scale():
    small, large = issue_and_grade(300), issue_and_grade(3000)
    sizes = "; ".join(
        "{}: issue {:.0f} s, grade {:.0f} s, {:.0f} MB".format(n, *row) for n, row in ((300, small), (3000, large))
    )
    return f"{sizes}: {sum(large[:2]) / sum(small[:2]):.1f} times (target 11, and 1000 MB)"


def start():
    ours = median(timed([*GRADER, "--help"])[0] for _ in range(9))
    theirs = median(timed([sys.executable, "-c", "import sympy"])[0] for _ in range(9))
    return f"--help {ours * 1e3:.0f} ms; import sympy {theirs * 1e3:.0f} ms: {ours / theirs:.2f} (target 0.5)"


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores, Python {sys.version.split()[0]}")
    every = (answers, derivations, solves, two_parameters, pdfs, regrading, next_case, online_class, scale, start)
    for benchmark in every:
        if benchmark.__name__ in (sys.argv[1:] or [benchmark.__name__]):
            print(f"{benchmark.__name__}: {benchmark()}", flush=True)
