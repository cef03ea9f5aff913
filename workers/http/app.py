"""The routes of the HTTP API. Bodies are read and written by the library's own code, as they are for Kafka."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import msgspec
from fastapi import FastAPI, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from msgspec import Struct
from starlette.exceptions import HTTPException

from annotator import __version__
from annotator.api import Outcome
from annotator.batching import batches
from annotator.clustering.emerging import KEPT_DAYS, Emerging
from annotator.errors import RefusedInput
from annotator.formats.documents import parse_document
from annotator.formats.limits import MAX_MESSAGE_BYTES, check_limit
from annotator.formats.messages import parse_message
from annotator.formats.options import InputOptions
from annotator.records import Document, Profile, Record
from workers.http.guard import Guard
from workers.http.service import Service

STATIC = Path(__file__).parent / "static"
REFERENCE = "#/components/schemas/{name}"
STATUS_OF_RESULT = {"accepted": 200, "repeated": 200, "held": 202, "late": 409}
TEXT_TYPES = ("text/plain", "text/html", "text/csv", "application/xml", "application/x-ndjson")

Id = Annotated[str | None, Query(description="The id of a plain text or page. By default, a digest of its text.")]
Explain = Annotated[bool | None, Query(description="Give each mention its candidates and the reasons.")]
Limit = Annotated[int, Query(ge=1, le=1000)]


class Problem(Struct):
    """Why a request or an item was refused. `cause` is a short fixed word, and `error` the sentence for people."""

    cause: str
    error: str


def create_app(service: Service, inputs: InputOptions, names: Iterable[str] = (), explain: bool = False) -> FastAPI:
    # FastAPI's own pages of documentation load scripts from other hosts, so they are off.
    app = FastAPI(title="kbp-annotator", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Guard, names=names)
    _add_annotating(app, service, inputs, explain)
    _add_browsing(app, service)
    _add_problems(app)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_api_route("/", lambda: FileResponse(STATIC / "index.html"), include_in_schema=False)

    types = (Document, Record, Outcome, Profile, Emerging, Problem)
    description = app.openapi()
    description["components"] = {"schemas": msgspec.json.schema_components(types, ref_template=REFERENCE)[1]}
    return app


def _add_annotating(app: FastAPI, service: Service, inputs: InputOptions, explain_by_default: bool) -> None:
    def shown(record: Record, explain: bool | None) -> Record:
        return service.explained(record) if (explain_by_default if explain is None else explain) else record

    def submit(items: list[Document | RefusedInput], explain: bool | None) -> Iterator[Outcome | RefusedInput]:
        documents = (item for item in items if isinstance(item, Document))
        outcomes = chain.from_iterable(map(service.submit, batches(documents, lambda document: len(document.text))))
        for item in items:
            outcome = next(outcomes) if isinstance(item, Document) else item
            if isinstance(outcome, Outcome) and outcome.record:
                outcome = msgspec.structs.replace(outcome, record=shown(outcome.record, explain))
            yield outcome

    texts = {kind: {"schema": {"type": "string"}} for kind in TEXT_TYPES}
    body = {"requestBody": {"required": True, "content": _content(Document) | texts}}
    refusals = {413: ("The body is over a limit.", Problem), 422: ("The input is refused.", Problem)}
    unpublished = {202: ("It is embargoed or withheld.", Outcome), 409: ("A later version has been seen.", Outcome)}

    @app.post("/annotate", openapi_extra=body, responses=_responses(Record, refusals | unpublished))
    async def annotate(request: Request, id: Id = None, explain: Explain = None) -> Response:
        """Annotates one article, in any format. Sending it again gives the record again."""
        message = await _body(request), inputs, id, request.headers.get("content-type")
        outcome = await run_in_threadpool(lambda: next(submit([parse_document(*message)], explain)))
        if isinstance(outcome, RefusedInput):
            raise outcome
        return _json(outcome.record or outcome, STATUS_OF_RESULT[outcome.result])

    @app.post("/annotate/batch", openapi_extra=body, responses=_responses([Outcome, Problem], refusals))
    async def annotate_batch(request: Request, explain: Explain = None) -> Response:
        """Annotates the items of a feed, an array, JSON Lines or a table, and says in order what became of each."""
        message = await _body(request), inputs, None, request.headers.get("content-type")
        outcomes = await run_in_threadpool(lambda: list(submit(parse_message(*message), explain)))
        return _json([Problem(one.cause, one.message) if isinstance(one, RefusedInput) else one for one in outcomes])

    @app.get("/records/{id:path}", responses=_responses(Record, {404: ("It is unknown, or not recent.", Problem)}))
    def record(id: str, explain: Explain = None) -> Response:
        """The latest record of an article that this server has annotated or released recently."""
        if not (found := service.record(id)):
            raise HTTPException(404, f"there is no recent record of {id!r}")
        return _json(shown(found, explain))


def _add_browsing(app: FastAPI, service: Service) -> None:
    @app.get("/entities", responses=_responses([Profile]))
    def entities(
        q: Annotated[str, Query(max_length=200, description="Words that a name must hold.")] = "",
        nil: Annotated[bool | None, Query(description="Only those outside, or inside, the KB.")] = None,
        limit: Limit = 50,
    ) -> Response:
        """The profiles of the entities that articles have named, those of the most articles first."""
        return _json(service.search(q, nil, limit))

    @app.get("/entities/{id:path}", responses=_responses(Profile, {404: ("There is no such entity.", Problem)}))
    def entity(id: str) -> Response:
        """One entity's profile. That of a merged cluster points on through `merged_into`."""
        if not (profile := service.profile(id)):
            raise HTTPException(404, f"there is no entity with the id {id!r}")
        return _json(profile)

    @app.get("/emerging", responses=_responses([Emerging]))
    def emerging(days: Annotated[int, Query(ge=1, le=KEPT_DAYS // 2)] = 7, limit: Limit = 20) -> Response:
        """The entities outside the KB whose count of articles has grown most from one span of days to the next."""
        return _json(service.emerging(days, limit))

    @app.get("/health")
    async def health() -> Response:
        """Says that the server is up, and with which KB and models."""
        return _json(service.health())


def _add_problems(app: FastAPI) -> None:
    """Every error has one shape."""

    @app.exception_handler(RefusedInput)
    def refused(_: Request, error: RefusedInput) -> Response:
        return _json(Problem(error.cause, error.message), 413 if error.cause == "too_large" else 422)

    @app.exception_handler(RequestValidationError)
    def bad_parameter(_: Request, error: RequestValidationError) -> Response:
        return _json(Problem("bad_parameter", "; ".join(f"{e['loc'][-1]}: {e['msg']}" for e in error.errors())), 422)

    @app.exception_handler(HTTPException)
    def other(_: Request, error: HTTPException) -> Response:
        return _json(
            Problem("not_found" if error.status_code == 404 else "bad_request", error.detail), error.status_code
        )


async def _body(request: Request) -> bytes:
    check_limit("the request", int(request.headers.get("content-length", 0)), MAX_MESSAGE_BYTES, "bytes")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        check_limit("the request", len(body), MAX_MESSAGE_BYTES, "bytes")
    return bytes(body)


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _responses(success: type | list[type], others: dict[int, tuple[str, Any]] | None = None) -> dict[int | str, Any]:
    """The OpenAPI description of a route's answers."""
    answers = {200: ("Success.", success), 422: ("A parameter is wrong.", Problem)} | (others or {})
    return {status: {"description": words, "content": _content(kind)} for status, (words, kind) in answers.items()}


def _content(kind: type | list[type]) -> dict[str, Any]:
    """A list of types stands for an array of any of them."""
    references = [{"$ref": REFERENCE.format(name=one.__name__)} for one in (kind if isinstance(kind, list) else [kind])]
    schema = {"type": "array", "items": {"anyOf": references}} if isinstance(kind, list) else references[0]
    return {"application/json": {"schema": schema}}
