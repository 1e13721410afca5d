"""Messages for people from code that knows neither Odoo nor the reader's language.

`_lt` has the name that Odoo's term export looks for. Whoever shows the message calls `translated(self.env._, text)`.
"""

import re
from collections.abc import Callable

_TWO_STOPS = re.compile(r"(?<!\.)\.\.(?= |$)")


class Message(str):
    """The English text, which remembers what it was made from."""

    source: str
    values: dict[str, object]


def _lt(source: str, /, **values: object) -> Message:
    message = Message(source % values if values else source)
    message.source, message.values = source, values
    return message


def translated(translate: Callable[..., str], text: str | Exception) -> str:
    """A message, or an error's, in the reader's language. Other text, such as a service's own words, stays as it is."""
    if isinstance(text, Exception):
        text = text.args[0] if text.args and isinstance(text.args[0], Message) else str(text)
    if not isinstance(text, Message):
        return text
    values = {
        name: translated(translate, value) if isinstance(value, Message | Exception) else value
        for name, value in text.values.items()
    }
    return translate(text.source, **values)


def one_stop(text: str) -> str:
    """A sentence may end in a name such as "Acme Inc.", or in a Hungarian date."""
    return _TWO_STOPS.sub(".", text)
