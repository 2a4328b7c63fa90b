"""A client of sibyld: see docs/reference/python.md.

    with sibyl.connect() as client:
        attempt = client.open("lock")
        attempt.ask(["ab", "abb"])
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
