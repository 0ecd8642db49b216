"""Which methods a problem gets, and why. Nothing outside this folder decides that.

Methods race by turns, on the terms in `tuning.py`. One that most searches never reach is imported
when its turn comes, so that they start sooner.
"""
