import socket
import threading

import httpx
import pytest
import uvicorn

from annotator.api import Annotator
from annotator.formats.options import InputOptions
from annotator.options import Options
from workers.http.app import create_app
from workers.http.service import Service


@pytest.fixture
def client(drafter):
    """A client of a real server on loopback, with fresh state."""
    app = create_app(Service(Annotator(drafter), Options()), InputOptions(), ["news.test"])
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
            yield client
        server.should_exit = True
        thread.join()
