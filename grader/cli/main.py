"""The `grader` command."""

import gc
import os
import sys
from collections.abc import Sequence

from grader.cli.parser import language_in, parser_for
from grader.core.errors import GraderError, UsageError
from grader.core.texts import Texts, printable, run_language, spell_out_on_console
from grader.course.folder.edition import edition


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(100_000)  # cases and answers are many small objects, and hold no cycles to collect
    spell_out_on_console()
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except (UsageError, GraderError, OSError) as error:
        _complain(printable(str(error), keep="\n"))
        return 2 if isinstance(error, UsageError | OSError) else 3
    except KeyboardInterrupt:
        print(file=sys.stderr)
        _complain(Texts(run_language.get())("help.interrupted"))
        return 130
    except Exception:
        import traceback

        traceback.print_exc()
        _complain(Texts(run_language.get())("help.fault"))
        return 3
    finally:
        run_language.set("en")
        gc.freeze()  # else Python spends a tenth of a check's time tidying up as it ends


def _run(argv: list[str]) -> int:
    run_language.set(language_in(argv))
    args = parser_for(argv, Texts(run_language.get())).parse_args(argv)
    if hasattr(args, "path") and not args.lang:
        run_language.set(edition(args.path).lang)
    return int(args.run(args))


def _complain(text: str) -> None:
    print(f"grader: {text}", file=sys.stderr)
