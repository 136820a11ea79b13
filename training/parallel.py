"""Runs jobs side by side. A small network gains more from that than from a second thread."""

import multiprocessing
import pickle
from collections.abc import Callable
from typing import TypeVar

import torch

T = TypeVar("T")
_job: list[Callable[[int], object]] = []


def _run(number: int) -> bytes:
    torch.set_num_threads(1)
    # Plain bytes, as torch would share a tensor's memory with a process that has ended by then.
    return pickle.dumps(_job[-1](number))


def in_parallel(job: Callable[[int], T], count: int) -> list[T]:
    """The workers are forked, so they inherit the job with all its data."""
    _job.append(job)
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        results = [pickle.loads(one) for one in pool.imap(_run, range(count))]
    _job.pop()
    return results
