"""A web server on 127.0.0.1 that stands in for a school's mirror or proxy, and notes what it is asked for."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(unquote(self.path))
        is_let_in = self.server.log_in in (None, self.headers["Authorization"])
        self.send_response(401 if not is_let_in else 404 if body is None else 200)
        body = body if is_let_in and body else b""
        self.send_header("Content-Length", str(len(body)))
        for header in self.server.headers.items():
            self.send_header(*header)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_CONNECT = do_GET

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.headers, self.asked, self.log_in = {}, {}, [], None
        self.host = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def readable_by_others(folder, secret):
    """The files under a folder that hold the secret, and that no permission hides."""
    for path in folder.iterdir():
        if path.is_symlink() or not path.stat().st_mode & 0o055:
            continue
        if path.is_dir():
            yield from readable_by_others(path, secret)
        elif secret.encode() in path.read_bytes():
            yield path
