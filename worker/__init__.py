"""The Celery jobs and all that they use."""

import os

# There is a worker for each core, and these libraries' idle threads would spin on the others'.
# numpy reads its setting when it is imported, so this must come first.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
