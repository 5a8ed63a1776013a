"""The few of Moodle's pages that a browser passes on its way into Quizmark."""

import hmac
import time
import uuid

import jwt
from flask import abort, redirect, request

from worker.settings import signing_key

LOGIN = """<form method=post id=login><input id=username name=username>
<input id=password name=password><button id=loginbtn>Log in</button></form>"""


def launch_address(site, pages, secret, teacher, scope, **changes):
    claims = {"iss": site, "aud": pages, "sub": str(teacher), "jti": str(uuid.uuid4())}
    claims |= {"exp": int(time.time()) + 120, "scope": scope} | changes
    token = jwt.encode(claims, hmac.digest(signing_key(secret), b"launch", "sha256"))
    return f"{pages}/{scope}/launch?token={token}"


def add_pages(app, site):
    def admitted(kind, number):
        course = site.quizzes[number].course if kind == "quiz" else number
        role = site.roles.get((site.people.get(request.cookies.get("user")), course))
        return role == "editingteacher" or (role == "teacher" and kind == "quiz")

    def page(kind, number, query):
        link = f'<a href="{site.url}/local/quizmark/launch.php?{query}">Open Quizmark</a>'
        return f"<h1>This is {site.name}</h1>{link if admitted(kind, number) else ''}"

    @app.route("/login/index.php", methods=["GET", "POST"])
    def login():
        if "username" not in request.values:
            return LOGIN
        response = redirect(request.values.get("next", "/"))
        response.set_cookie("user", request.values["username"])
        return response

    @app.get("/")
    @app.get("/course/modedit.php")
    def elsewhere():
        return f"<h1>This is {site.name}</h1>"

    @app.get("/mod/quiz/view.php")
    def quiz():
        return page("quiz", number := request.args.get("id", type=int), f"cmid={number}")

    @app.get("/mod/quiz/review.php")
    def review():
        attempt = request.args.get("attempt", type=int)
        number = next(one.id for one in site.quizzes.values() if attempt in one.attempts)
        return page("quiz", number, f"cmid={number}&amp;attempt={attempt}")

    @app.get("/course/view.php")
    def course():
        return page("course", number := request.args.get("id", type=int), f"courseid={number}")

    @app.get("/local/quizmark/launch.php")
    def launch():
        kind, name = ("quiz", "cmid") if "cmid" in request.args else ("course", "courseid")
        if not admitted(kind, number := request.args.get(name, type=int)):
            abort(403, "Sorry, but you do not currently have permissions to do that.")
        teacher, attempt = site.people[request.cookies["user"]], request.args.get("attempt", 0, int)
        place = site.url, site.pages, site.secret
        return redirect(launch_address(*place, teacher, f"{kind}/{number}", attempt=attempt))
