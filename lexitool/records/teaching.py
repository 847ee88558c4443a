"""What people have shown of one language's dictionary forms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Teaching:
    known: Sequence[str] = ()
    # From a written form to its dictionary form.
    corrections: Mapping[str, str] = field(default_factory=dict)
