"""Ages in years and whole months."""

import re
from dataclasses import dataclass
from datetime import date

_AGE = re.compile(
    r"""(?P<years>\d{1,2})
    (?: \s*[;:] (?:\s*(?P<months>\d{1,2}))? (?:[.;]\d{0,2})?
      | -(?P<dashed>\d{1,2}) (?:-\d{1,2})?
      | \s*y(?:ears?|rs?)?\.?,? (?:\s*(?:and\s+)?(?P<spelled>\d{1,2})\s*m(?:onths?|os?)?\.?)?
        (?:\s+old)?
    )?""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True, order=True)
class Age:
    """A chronological age. Days are dropped, as clinics do."""

    months: int

    @classmethod
    def from_text(cls, text: str) -> "Age":
        """Read `5;7`, `5;07.21`, `5-7`, `5;`, `5` or `5 years 7 months`.

        `5.7` is refused, being 5;7 to some people and 5;8 to others. So is `48`: months or years?
        """
        match = _AGE.fullmatch(text.strip())
        months = match and int(match["months"] or match["dashed"] or match["spelled"] or 0)
        may_be_months = text.strip().isdecimal() and match and int(match["years"]) > 18
        if match is None or months is None or months > 11 or may_be_months:
            raise ValueError(f"'{text}' is not an age. Write years;months, such as 5;7.")
        return cls(int(match["years"]) * 12 + months)

    @classmethod
    def from_dates(cls, born: date, seen: date) -> "Age":
        months = (seen.year - born.year) * 12 + seen.month - born.month
        return cls(months - (seen.day < born.day))

    def __str__(self) -> str:
        return "{};{}".format(*divmod(self.months, 12))
