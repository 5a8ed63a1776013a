"""What the plugin's status page and privacy provider ask for."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webhook.service import service
from webhook.signed import MoodleId, Signed, signed_body
from worker.operations import doctor, status
from worker.operations.personal_data import personal_data

blueprint = Blueprint("operations", __name__)


class AboutUser(Signed):
    user: MoodleId


@blueprint.post("/status")
def report() -> ResponseReturnValue:
    signed_body(Signed)
    with service().resources.ledger() as session:
        return status.status_of(session).model_dump()


@blueprint.post("/retry")
def retry() -> ResponseReturnValue:
    signed_body(Signed)
    with service().resources.ledger.begin() as session:
        status.retry(session)
    service().wake()
    return {"retrying": True}


@blueprint.post("/doctor")
def test_connection() -> ResponseReturnValue:
    signed_body(Signed)
    return {"faults": list(doctor.faults(service().resources.settings, service().moodle))}


@blueprint.post("/export")
def export() -> ResponseReturnValue:
    user = signed_body(AboutUser).user
    with service().resources.ledger() as session:
        return personal_data(session, user)
