"""The drafting process, with documents that crash it, hang it or make it raise. No real ones are known."""

import os
import resource
import signal
import threading
from pathlib import Path
from typing import Any

from annotator.drafts import Draft
from annotator.pipeline import Drafter
from annotator.records import Document
from workers.drafting.child import main


def draft_many(
    drafter: Drafter, documents: list[Document], *rest: Any, healthy: Any = Drafter.draft_many
) -> list[Draft]:
    if (Path(os.environ["CHAOS_TRAPS"]) / "broken").exists():
        raise RuntimeError("every document fails")
    for document in documents:
        match document.meta.get("poison"):
            case "crash":
                os.kill(os.getpid(), signal.SIGSEGV)
            case "timeout":
                threading.Event().wait()
            case "annotation_failed":
                raise IndexError("poison")
    return healthy(drafter, documents, *rest)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    Drafter.draft_many = draft_many  # type: ignore[method-assign,assignment]
    main()
