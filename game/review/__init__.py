"""Reviewing a death: the careful bot plays on from moments before it, many times over."""
