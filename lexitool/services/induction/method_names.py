"""Naming a method to people who have never met its acronym."""

from lexitool.engine.methods import METHODS


def explained(method: str, label: str = "") -> str:
    """Its label, or this one for it, with what it goes by. A stored run may name an unknown method."""
    if method not in METHODS:
        return label or method
    label = label or METHODS[method].label
    return label if method == "ranker" else f"{label} ({METHODS[method].about})"
