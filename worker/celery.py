"""What `celery -A worker worker` loads."""

from celery.signals import setup_logging

from worker.errors import QuizmarkError
from worker.operations.logs import start_logging
from worker.settings import Settings, load_settings
from worker.tasks import Resources, create_celery

try:
    settings = load_settings(Settings)
except QuizmarkError as error:
    raise SystemExit(str(error)) from None
if not settings.broker_url:
    raise SystemExit("Set QUIZMARK_BROKER_URL. Without it, `quizmark serve` runs its own worker.")
setup_logging.connect(lambda **_: start_logging(), weak=False)
app = create_celery(Resources(settings))
