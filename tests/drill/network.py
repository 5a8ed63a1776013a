"""The two ways between Moodle and the service, with faults that can be switched on."""

import queue
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import requests

ACCEPTED = 202, b'{"accepted": 1}'


class Way(ThreadingHTTPServer):
    def __init__(self, target, chance):
        super().__init__(("127.0.0.1", 0), Handler)
        self.target, self.chance, self.fault = target, chance, None
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def handle_error(self, *_):
        """A killed process leaves its connection broken."""

    def send(self, address, headers, body):
        with requests.Session() as session:
            session.trust_env = False
            reply = session.post(address, body, headers=headers, timeout=120)
        return reply.status_code, reply.content


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        kept = {
            k: v for k, v in self.headers.items() if k.lower().startswith(("content", "webhook"))
        }
        if reply := self.server.carry(self.path, kept, body):
            self.send_response(reply[0])
            self.send_header("Content-Length", str(len(reply[1])))
            self.end_headers()
            self.wfile.write(reply[1])

    def log_message(self, *_):
        pass


class ToMoodle(Way):
    """The service's HTTP proxy."""

    def carry(self, address, headers, body):
        assert address.startswith(self.target)
        if self.fault == "down":
            return self.chance.choice([None, (503, b"<html>Maintenance</html>")])
        if self.fault == "slow":
            time.sleep(self.chance.uniform(0.2, 1.5))
        reply = self.send(address, headers, body)
        return None if self.fault == "mute" and b"_save_" in body else reply


class ToService(Way):
    """While it is faulty, it tells Moodle that all is well, and loses, repeats or delays."""

    def __init__(self, target, chance):
        super().__init__(target, chance)
        self.delayed = queue.LifoQueue()

    def carry(self, path, headers, body):
        delivery = self.target + path, headers, body
        if self.fault == "lose":
            return ACCEPTED
        if self.fault == "shuffle":
            for _ in range(self.chance.randint(1, 4)):
                self.delayed.put(delivery)
            return ACCEPTED
        return self.send(*delivery)

    def release(self):
        while not self.delayed.empty():
            with suppress(requests.RequestException):
                self.send(*self.delayed.get())
