"""Calls a Python function. The protocol is described in src/runner/function/protocol.rs."""

import contextlib
import operator
import os
import reprlib
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path

# The limit on the heap, as for the other languages. It stops a solution that allocates without end.
MAX_HEAP_BYTES = 2 << 30

results_path, source_path, example_path, names, *calls = sys.argv[1:]


def write_record(*fields: str) -> None:
    with contextlib.suppress(OSError, ValueError):  # The solution may have closed them.
        sys.stdout.flush()
        sys.stderr.flush()
    with Path(results_path).open("ab") as results:
        results.write("\t".join(fields).encode(errors="replace") + b"\0")


def format_error(error: BaseException) -> str:
    """Returns the traceback of `error`, without its first frame, which is in this file."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))


def load_module() -> types.ModuleType:
    module = sys.modules["solution"] = types.ModuleType("solution")
    module.__file__ = source_path
    sys.argv = [source_path, example_path]
    # Last, so that another submission named `random.py` does not replace the standard module.
    sys.path.append(str(Path(source_path).parent))
    try:
        exec(compile(Path(source_path).read_bytes(), source_path, "exec"), vars(module))
    except BaseException as error:
        sys.exit(format_error(error))
    return module


def call_function(function: Callable[..., object], call: str) -> tuple[str, ...]:
    steps, path = call.split(":", 1)
    try:
        value = function(path, int(steps)) if steps else function(path)
    except BaseException as error:
        return "threw", format_error(error)
    with contextlib.suppress(TypeError):
        if not isinstance(value, bool):
            # This accepts numpy's integers too.
            return "integer", str(operator.index(value))  # type: ignore[arg-type]
    return "other", "" if value is None else type(value).__name__, reprlib.repr(value)


def main() -> None:
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # A lower limit is set already.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_HEAP_BYTES, MAX_HEAP_BYTES))
    write_record("started")
    module = load_module()
    candidates = (getattr(module, name, None) for name in names.split(","))
    function = next(filter(callable, candidates), None)
    write_record("loaded" if function else "missing")
    if function:
        for call in calls:
            write_record(*call_function(function, call))
    os._exit(0)  # This does not wait for the solution's threads.


main()
