"""Limits, tried through the real programs at their value and just past it.

tests/e2e/test_limits.py runs the cheap trials, and `./run bench limits` runs them all.
"""
from trials import commands, contests, files, labs, models, protocol, replays, settings, web
from trials.table import TRIALS

__all__ = ["TRIALS", "commands", "contests", "files", "labs", "models", "protocol", "replays",
           "settings", "web"]
