"""Web servers for the static site. Each serves a folder on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

DEBIANS_TYPES = Path("/etc/nginx/mime.types")
NGINX = DEBIANS_TYPES.exists() and (shutil.which("nginx") or shutil.which("/usr/sbin/nginx"))
# Debian's nginx.conf and default site, but writing only in a folder of its own. Unless root starts
# it, nginx ignores `user`: either way, it may read the tests' private folders.
CONFIG = """
daemon off; user root; pid pid; error_log stderr;
events {{}}
http {{
  include {types};
  default_type application/octet-stream;
  sendfile on; gzip on; access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port};
    root "{folder}";
    location / {{ try_files $uri $uri/ =404; }}
  }}
}}
"""


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        if any(text in self.path for text in self.server.withheld):
            return self.send_error(404)
        return super().send_head()

    def copyfile(self, source, destination):
        if hasattr(source, "name"):  # and not a folder's listing
            self.server.sent.append(Path(source.name))
        super().copyfile(source, destination)

    def log_message(self, *_):
        pass


@contextmanager
def file_server(folder):
    """What `python -m http.server` runs.

    The server lists the files that it has `sent`, and has none whose address holds a text of its
    list `withheld`.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.sent, server.withheld = [], []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def stock_nginx(folder):
    """The real nginx's port. It inherits a socket that already listens, so nothing need wait."""
    with tempfile.TemporaryDirectory() as home:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.setblocking(False)
            port, config = listener.getsockname()[1], Path(home, "nginx.conf")
            config.write_text(CONFIG.format(types=DEBIANS_TYPES, port=port, folder=folder))
            process = subprocess.Popen(
                [NGINX, "-p", home, "-c", config],
                env=os.environ | {"NGINX": f"{listener.fileno()};"},
                pass_fds=[listener.fileno()],
            )
        try:
            yield port
        finally:
            process.terminate()
            process.wait()
