"""The warnings of `mod check`: what loads, and can never happen. `finding.doubts` gives them all.

A false warning is worse than a missed one, so whatever is not known here counts as possible.
"""
