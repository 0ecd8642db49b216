"""The base of what requests carry."""

from pydantic import BaseModel, ConfigDict

from tilefit.model.limits import MAX_FILE_BYTES


class Body(BaseModel):
    # With a limit, pydantic also refuses half of a surrogate pair, which no file could hold.
    model_config = ConfigDict(str_max_length=MAX_FILE_BYTES)
