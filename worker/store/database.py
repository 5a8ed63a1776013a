"""Opens the ledger and brings its schema up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, create_engine, event, text
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session, sessionmaker

from worker.errors import QuizmarkError
from worker.settings import Settings

Ledger = sessionmaker[Session]
_TURN_LOCK = 0x71756D6B


def open_ledger(settings: Settings, *, existing: bool = False) -> Ledger:
    if existing and not settings.database_url and not _sqlite_file(settings).exists():
        raise QuizmarkError(
            f"There is no ledger in {settings.data_dir}. Run this as the service's user, with "
            "the service's settings."
        )
    engine = connect(settings)
    try:
        migrate(engine)
    except OperationalError as error:
        raise QuizmarkError(
            f"Cannot open the ledger: {error.orig}\nCheck QUIZMARK_DATABASE_URL or _DATA_DIR."
        ) from error
    except CommandError as error:
        raise QuizmarkError(f"The ledger is from a newer Quizmark. Upgrade. ({error})") from error
    return sessionmaker(engine, expire_on_commit=False)


def connect(settings: Settings) -> Engine:
    if settings.database_url:
        url = settings.database_url.get_secret_value()
    else:
        url = f"sqlite:///{_private_file(_sqlite_file(settings))}"
    # Hidden parameters keep answers out of error messages, and so out of logs.
    try:
        engine = create_engine(url, hide_parameters=True, pool_pre_ping=True)
    except ImportError as error:
        raise QuizmarkError(
            "PostgreSQL needs its client library. Install Debian's libpq5, or the extra "
            "`postgresql`: pip install '.[postgresql]'"
        ) from error
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _configure_sqlite)
    return engine


def migrate(engine: Engine) -> None:
    with engine.begin() as connection:
        take_turn(connection)  # the server and its workers may all start at once
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "worker.store:migrations")
        command.upgrade(config, "head")


def take_turn(connection: Connection) -> None:
    """First in a transaction: no other that does this runs until it ends."""
    sqlite = connection.dialect.name == "sqlite"
    connection.execute(
        text("BEGIN IMMEDIATE" if sqlite else f"SELECT pg_advisory_xact_lock({_TURN_LOCK})")
    )


def back_up(settings: Settings, copy: Path) -> None:
    with open_ledger(settings, existing=True)() as session:
        if session.connection().dialect.name != "sqlite":
            raise QuizmarkError("The ledger is in PostgreSQL. Back it up with pg_dump.")
        try:
            copy.touch(mode=0o600, exist_ok=False)
            session.execute(text("VACUUM INTO :copy"), {"copy": str(copy.resolve())})
        except (OSError, OperationalError) as error:
            raise QuizmarkError(f"Cannot write a new file {copy}: {error}") from error


def _sqlite_file(settings: Settings) -> Path:
    return settings.data_dir / "ledger.sqlite"


def _private_file(path: Path) -> Path:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise QuizmarkError(f"{error}. Set QUIZMARK_DATA_DIR to a folder you can write.") from error
    return path


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    durable = "journal_mode=WAL", "synchronous=FULL"
    for pragma in ("busy_timeout=30000", *durable, "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
