"""Getting in: a launch from Moodle starts a visit to one quiz or course, and every request is
checked against that visit."""

import hashlib
import hmac
import secrets
import time
from http import HTTPStatus
from typing import Any

import jwt
from flask import Blueprint, Response, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from werkzeug.exceptions import Forbidden

from webhook.pages.shell import go_to
from webhook.service import service
from worker.store.tables import Visit

COOKIE = "quizmark"
IDLE_SECONDS = 3600
RENEWED_AFTER = 300
CLOCK_LEEWAY = 30
AGAIN = "Open Quizmark from Moodle again."
blueprint = Blueprint("visits", __name__, url_prefix="/<any(quiz, course):kind>/<id:number>")


@blueprint.get("/launch")
def launch(kind: str, number: int) -> ResponseReturnValue:
    scope, cookie = f"{kind}/{number}", secrets.token_urlsafe(32)
    claims = _verified(request.args.get("token", ""), scope)
    teacher, now, earlier = int(claims["sub"]), time.time(), _visit(scope)
    visit = Visit(launch=claims["jti"], cookie_hash=_hash(cookie), scope=scope, teacher_id=teacher)
    # The teacher's other tabs share the cookie, and their forms must go on working.
    same = earlier and earlier.teacher_id == teacher
    visit.form_token = earlier.form_token if earlier and same else secrets.token_urlsafe(32)
    visit.expires_at = now + IDLE_SECONDS
    try:
        with service().resources.ledger.begin() as session:
            session.execute(delete(Visit).where(Visit.expires_at < now - IDLE_SECONDS))
            session.add(visit)
    except IntegrityError:
        abort(HTTPStatus.FORBIDDEN, f"This link has been used already. {AGAIN}")
    if kind == "course":
        response = go_to("course.banks.index", number=number)
    elif attempt := claims.get("attempt"):
        response = go_to("quiz.marks.attempt", number=number, attempt=attempt)
    else:
        response = go_to("quiz.overview", number=number)
    # Without a path the cookie belongs to this scope's folder, under whatever prefix a proxy adds.
    secure = claims["aud"].startswith("https:")
    response.set_cookie(COOKIE, cookie, path=None, secure=secure, httponly=True, samesite="Lax")
    return response


@blueprint.post("/leave")
def leave(kind: str, number: int) -> ResponseReturnValue:
    visit = admit(f"{kind}/{number}")
    with service().resources.ledger.begin() as session:
        ours = update(Visit).filter_by(form_token=visit.form_token)
        session.execute(ours.values(cookie_hash=""))
    return Response(render_template("message.html", title="You are signed out", message=AGAIN))


def admit(scope: str) -> Visit:
    visit = _visit(scope)
    if visit is None:
        abort(HTTPStatus.FORBIDDEN, f"You are not signed in here, or your time ran out. {AGAIN}")
    if request.method == "POST":
        given = request.form.get("form_token", "")
        if not hmac.compare_digest(given.encode(), visit.form_token.encode()):
            abort(HTTPStatus.FORBIDDEN, "The form is out of date. Go back and reload the page.")
    if visit.expires_at < (renewed := time.time() + IDLE_SECONDS) - RENEWED_AFTER:
        with service().resources.ledger.begin() as session:
            session.execute(update(Visit).filter_by(launch=visit.launch).values(expires_at=renewed))
    g.visit = visit
    return visit


def _visit(scope: str) -> Visit | None:
    cookies = [_hash(one) for one in request.cookies.getlist(COOKIE)]
    found = select(Visit).where(Visit.cookie_hash.in_(cookies), Visit.expires_at > time.time())
    with service().resources.ledger() as session:
        return session.scalar(found.filter_by(scope=scope))


def _verified(tokens: str, scope: str) -> dict[str, Any]:
    settings = service().resources.settings
    key = hmac.digest(settings.signing_key, b"launch", "sha256")
    for token in tokens.split(",")[:2]:  # after a rotation, one for each secret
        try:
            claims: dict[str, Any] = jwt.decode(
                token,
                key,
                ["HS256"],
                {"require": ["iss", "aud", "sub", "jti", "exp", "scope"], "verify_aud": False},
                leeway=CLOCK_LEEWAY,
            )
        except jwt.ExpiredSignatureError:
            abort(HTTPStatus.FORBIDDEN, f"This link has expired. {AGAIN}")
        except jwt.InvalidTokenError:
            continue
        if settings.is_site(claims["iss"]) and claims["scope"] == scope:
            return claims
    raise Forbidden(f"This link is not from your Moodle, or is for another page. {AGAIN}")


def _hash(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()
