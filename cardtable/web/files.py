"""This module serves the files that a page loads: art, card faces, fonts, sounds, style and script.

They are the same for every table and person, so browsers may cache them.
"""

import asyncio
import mimetypes
from concurrent.futures import Future
from functools import cache
from typing import get_args

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from cardtable.art.sounds import wav_file
from cardtable.engine.telling import Sound
from cardtable.language import LANGUAGES
from cardtable.paths import ASSETS
from cardtable.web import fonts, pictures
from cardtable.web.drawings import DRAWINGS
from cardtable.workers import Workers

FOLDERS = "static", "faces", "fonts", "sounds", "icons.svg", "favicon.ico"
"""These are the first segments of the files' paths."""
SVG = "image/svg+xml"


@cache
def _face(game: str, deck: str, language: str, name: str) -> str:
    drawing = DRAWINGS[game]
    return pictures.face(drawing.marks(drawing.cards.index(name), deck, language))


async def _send_face(request: Request) -> Response:
    game, deck, language, name = request.path_params.values()
    drawing = DRAWINGS.get(game)
    if not (drawing and deck in drawing.decks and language in LANGUAGES and name in drawing.cards):
        raise HTTPException(404)
    return Response(_face(game, deck, language, name), media_type=SVG)


async def _send_icons(request: Request) -> Response:
    return Response(pictures.icons(), media_type=SVG)


async def _send_favicon(request: Request) -> Response:
    """Answer a browser that shows a picture alone, such as the QR code. Pages name their icon."""
    return RedirectResponse("static/menu/logo.svg")


_sound = cache(wav_file)


async def _send_sound(request: Request) -> Response:
    if (name := request.path_params["name"]) not in get_args(Sound):
        raise HTTPException(404)
    return Response(_sound(name), media_type="audio/wav")


@cache
def _fonts() -> dict[str, Future[bytes]]:
    """Have a worker process subset all fonts, when the first is asked for."""
    workers = Workers(1)
    made = {each: workers.submit(fonts.woff, each) for each in fonts.FILES}
    workers.shutdown(wait=False)
    return made


async def _send_font(request: Request) -> Response:
    if (name := request.path_params["name"]) not in fonts.FILES:
        raise HTTPException(404)
    font = await asyncio.shield(asyncio.wrap_future(_fonts()[name]))
    return Response(font, media_type="font/woff")


def routes() -> list[BaseRoute]:
    """Return the routes of all these files."""
    # Windows takes these from its registry, where other programs leave wrong ones.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": SVG}.items():
        mimetypes.add_type(kind, suffix)
    return [
        Mount("/static", StaticFiles(directory=ASSETS)),
        Route("/faces/{game}/{deck}/{language}/{name}.svg", _send_face),
        Route("/fonts/{name}", _send_font),
        Route("/sounds/{name}.wav", _send_sound),
        Route("/icons.svg", _send_icons),
        Route("/favicon.ico", _send_favicon),
    ]
