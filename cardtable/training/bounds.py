"""The values that a stage's settings may take. msgspec holds `--set` to them."""

from typing import Annotated

from msgspec import Meta

_HUGE = 10**9

Work = Annotated[int, Meta(ge=0, le=_HUGE)]
Count = Annotated[int, Meta(ge=1, le=_HUGE)]
Weight = Annotated[float, Meta(ge=0, le=_HUGE)]
Positive = Annotated[float, Meta(gt=0, le=_HUGE)]
Share = Annotated[float, Meta(ge=0, le=1)]
