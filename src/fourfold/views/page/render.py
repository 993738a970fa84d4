"""Fill a template. Every value is escaped, and a `Text` or `Message` is worded in the reader's language."""

from __future__ import annotations

import base64
import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fourfold.messages import Message, Text, Voice, gate, page, printable, report

_PACKAGE = "fourfold.views.page"


def render(template: str, voice: Voice, **context: Any) -> str:
    """The HTML of a template in ``templates/``. A page extends ``base.html`` and draws with ``parts.html``.

    Templates see the page's sentences as ``say``, and those that all views share as ``words`` and ``gate``.
    """
    return _environment(voice).get_template(template).render(context)


@cache
def _environment(voice: Voice) -> Environment:
    def worded(value: Any) -> Any:
        if isinstance(value, Message | Text):
            return voice(value)
        return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value

    environment = Environment(
        loader=PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=worded,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.globals.update(
        say=page,
        words=report,
        gate=gate,
        lang=voice.lang,
        version=version("fourfold"),
        inlined=_inlined,
        digest=_digest,
    )
    return environment


def _inlined(names: list[str]) -> Markup:
    """Our own files from ``static/``, joined."""
    return Markup("\n".join(files(_PACKAGE).joinpath("static", name).read_text("utf-8") for name in names))


def _digest(script: str) -> str:
    """How the page's security policy names the one script that may run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
