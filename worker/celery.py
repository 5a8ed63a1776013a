"""What `celery -A worker worker` loads."""

from worker.errors import QuizmarkError
from worker.settings import Settings, load_settings
from worker.tasks import Resources, create_celery

try:
    settings = load_settings(Settings)
except QuizmarkError as error:
    raise SystemExit(str(error)) from None
if not settings.broker_url:
    raise SystemExit("Set QUIZMARK_BROKER_URL. Without it, `quizmark serve` runs its own worker.")
app = create_celery(Resources(settings))
