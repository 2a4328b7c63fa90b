"""A client of sibyld: see docs/reference/python.md.

    with sibyl.connect() as client:
        attempt = client.open("lock")
        attempt.ask(["ab", "abb"])

`connect` gives a Client, and its `open` an Attempt. A script that Sibyl runs with --program uses a
Program in place of both. `serve` makes an object a live system, and `sibyl.aalpy` adapts AALpy.

A Word is a list of symbols, or one string as on the command line: "abba", or "coin coin tea". An
OBDD's has a 0 or 1 for each variable. Words come back as tuples, or for an OBDD as strings. An
Answer is a bool, or a tuple of a Mealy or Moore machine's outputs. A Model is model JSON as a
dictionary (docs/reference/models.md). Every error derives from Error.
"""
from .attempt import Attempt, Counterexample
from .client import Client, connect
from .errors import (BudgetSpent, Conflict, ConnectionFailed, Denied, Error, Invalid, NotFound,
                     PastLimit, SystemAway, Unavailable)
from .program import Program
from .system import serve
from .task import Answer, Model, Progress, Status, Task, Word

__all__ = [
    "Answer", "Attempt", "BudgetSpent", "Client", "Conflict", "ConnectionFailed", "Counterexample",
    "Denied", "Error", "Invalid", "Model", "NotFound", "PastLimit", "Program", "Progress",
    "Status", "SystemAway", "Task", "Unavailable", "Word", "connect", "serve",
]
