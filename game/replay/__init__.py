"""Recordings: commands that prove a run, and frames that let any version show it."""
