"""Posts events at a steady rate, from a process of its own. Waits count from when each was due."""

import json
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from http.client import HTTPConnection

from standardwebhooks.webhooks import Webhook

from tests.moodle_sites.stand_in import signed_headers


def main(url: str, site: str, secret: str, quiz: int, attempts: list[int], rate: int) -> None:
    events = [[{"type": "attempt.submitted", "quiz": quiz, "attempt": one}] for one in attempts]
    bodies = [json.dumps({"site": site, "events": one}) for one in events]
    headers = [signed_headers(Webhook(secret), body) for body in bodies]
    start, own = time.perf_counter() + 0.2, threading.local()

    def post(place: int) -> tuple[float, bool]:
        if not hasattr(own, "connection"):
            own.connection = HTTPConnection(url.removeprefix("http://"))
        time.sleep(max(0, (due := start + place / rate) - time.perf_counter()))
        own.connection.request("POST", "/webhook", bodies[place], headers[place])
        (reply := own.connection.getresponse()).read()
        return time.perf_counter() - due, reply.status != HTTPStatus.ACCEPTED

    with ThreadPoolExecutor(16) as senders:
        waits, refused = zip(*senders.map(post, range(len(bodies))), strict=True)
    print(json.dumps([waits, sum(refused)]))


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
