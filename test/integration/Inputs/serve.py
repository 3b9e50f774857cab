"""serve.py FOLDER COMMAND...: runs the command with the folder served at $SERVER."""

import functools
import http.server
import os
import subprocess
import sys
import threading

handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=sys.argv[1])
server = http.server.HTTPServer(("127.0.0.1", 0), handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
address = f"http://127.0.0.1:{server.server_port}"
sys.exit(subprocess.call(sys.argv[2:], env={**os.environ, "SERVER": address, "no_proxy": "*"}))
