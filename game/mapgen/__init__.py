"""Floors, made from content, a seed and a depth and from nothing that the hero did."""
