"""Independent pieces of work on several cores, with progress."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed

log = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")
_MOST_JOBS = 8  # by default, since each holds the data


def each(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int, what: str
) -> list[Result]:
    """Results in the order of the items. With `jobs` at 0, every core is used."""
    count = min(jobs or min(cpu_count(), _MOST_JOBS), max(len(items), 1))
    results, said = [], 0.0
    for result in Parallel(count, return_as="generator")(map(delayed(work), items)):
        results.append(result)
        if time.monotonic() - said > 2 or len(results) == len(items):
            log.info("%s: %d of %d", what, len(results), len(items))
            said = time.monotonic()
    return results
