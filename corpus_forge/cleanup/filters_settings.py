"""The thresholds of the sentence filters."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class FilterSettings:
    """A sentence is left out when a score is over its `max_` or under its `min_`. docs/mono.md defines the scores."""

    max_broken: int = 0
    max_addresses: int = 0
    max_dates: float = 0.5
    max_numbers: float = 0.5
    max_other_script: int = 0
    min_words: int = 2
    max_words: int = 250
    max_capitals: float = 0.8
    max_contents: int = 0
    max_splices: int = 1
    max_names: float = 0.7
    max_repeats: float = 0.45
    max_foreign: float = 0.15
    max_rubbish: float = 0.12
    min_unfinished: int = 4
    max_guessed: float = 0.4

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is float and not 0 <= value <= 1:
                raise ValueError(f"{field.name} must be a share from 0 to 1")
            if value < 0:
                raise ValueError(f"{field.name} must not be negative")
        if self.min_words > self.max_words:
            raise ValueError("min_words must not be over max_words")
