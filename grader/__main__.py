"""The `grade` command's outermost guard.

Python and Click both exit with 1 on a crash or a closed pipe, and here 1 must only ever mean "marked, not passed". So
nothing else is imported until the guard is up.
"""

import gc
import os
import sys

from grader.errors import FAULT, INTERRUPTED


def main() -> None:
    # Imports make many objects and no garbage, so collecting as often as Python likes wastes a tenth of a short run.
    gc.set_threshold(100_000)
    try:
        from grader.cli.app import run

        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except BaseException as problem:
        code = FAULT
        try:
            if not isinstance(problem, BrokenPipeError | SystemExit):
                print(f"grade could not finish: {problem!r}", file=sys.stderr)
        except Exception:  # standard error may be gone too
            pass
    if code in (FAULT, INTERRUPTED):
        os._exit(code)  # a normal exit would try the broken stream again, and change the code
    gc.freeze()  # nor need they be searched on the way out
    sys.exit(code)


if __name__ == "__main__":
    main()
