"""Times ProbLog, in this process, on the programs of a JSON list on standard input.

Prints the seconds that the faster back end took, and its answers: a map from
query to probability for each program, or null where ProbLog refuses it.
"""

import json
import sys
import time

import problog  # type: ignore[import-untyped]

Answers = dict[str, float] | None


def solve(program: str, backend: str) -> Answers:
    try:
        model = problog.program.PrologString(program)
        result = problog.get_evaluatable(backend).create_from(model).evaluate()
    except problog.errors.ProbLogError:
        return None
    return {str(query): float(p) for query, p in result.items()}


def timed(programs: list[str], backend: str) -> tuple[float, list[Answers]]:
    solve(programs[0], backend)  # imports and caches are not part of the work
    start = time.perf_counter()
    answers = [solve(program, backend) for program in programs]
    return time.perf_counter() - start, answers


def main() -> None:
    programs: list[str] = json.load(sys.stdin)
    backend = min(("sdd", "ddnnf"), key=lambda name: timed(programs[:20], name)[0])
    seconds, answers = timed(programs, backend)
    json.dump({"seconds": seconds, "answers": answers}, sys.stdout)


if __name__ == "__main__":
    main()
