from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from pydantic import SecretStr
from sqlalchemy import text, update

from tests import servers
from tests.running import ledger_in, wait_for
from worker.errors import QuizmarkError
from worker.store.banks import Bank
from worker.store.database import open_ledger
from worker.store.tables import Quiz
from worker.store.work import Lease, LeaseLostError, Terms, due_quizzes, owe


def differences(ledger):
    with ledger() as session:
        return compare_metadata(MigrationContext.configure(session.connection()), Bank.metadata)


def add_event(ledger):
    with ledger.begin() as session:
        owe(session, [("test", 1, None)])


def due(ledger):
    with ledger() as session:
        return list(due_quizzes(session))


def test_the_migrations_give_the_tables_on_sqlite(ledger):
    assert differences(ledger) == []


def test_the_migrations_give_the_tables_on_postgresql(settings):
    with servers.PostgreSQL() as server:
        settings.database_url = SecretStr(server.url)
        assert differences(open_ledger(settings)) == []


@pytest.mark.usefixtures("ledger")
def test_only_its_owner_can_read_the_ledger(settings):
    assert (settings.data_dir / "ledger.sqlite").stat().st_mode & 0o077 == 0


def test_a_newer_ledger_is_refused(settings, ledger):
    with ledger.begin() as session:
        session.execute(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(QuizmarkError, match="newer Quizmark"):
        open_ledger(settings)


def test_a_lease_keeps_a_second_run_off_until_it_expires(ledger):
    first = Lease.claim(ledger, 1, Terms())
    assert Lease.claim(ledger, 1, Terms()) is None
    with ledger.begin() as session:
        session.execute(update(Quiz).values(lease_until=1))
    assert Lease.claim(ledger, 1, Terms())
    with pytest.raises(LeaseLostError):
        first.release()


def test_an_event_during_a_run_causes_another(ledger):
    add_event(ledger)
    lease = Lease.claim(ledger, 1, Terms())
    events = lease.due_events()
    add_event(ledger)
    assert due(ledger) == []
    lease.finish(events)
    assert due(ledger) == [1]


def test_a_failed_run_is_put_off_and_keeps_its_work(ledger):
    add_event(ledger)
    Lease.claim(ledger, 1, Terms()).put_off("down", passing=True)
    assert due(ledger) == []
    with ledger.begin() as session:
        session.execute(text("UPDATE events SET due_at = due_at - 6"))
    assert due(ledger) == [1]


@pytest.mark.parametrize("shared", [False, True])
def test_however_many_workers_ask_only_so_many_runs_are_under_way(tmp_path, shared):
    with servers.PostgreSQL() if shared else nullcontext() as server:
        ledger = ledger_in(tmp_path, database_url=server and server.url)
        with ThreadPoolExecutor(12) as workers:
            leases = workers.map(lambda quiz: Lease.claim(ledger, quiz, Terms(30, 2)), range(1, 25))
            granted = list(filter(None, leases))
        assert len(granted) == 2
        granted[0].release()
        assert Lease.claim(ledger, 99, Terms(30, 2))


def test_a_living_worker_keeps_its_lease_through_a_slow_call(ledger):
    lease = Lease.claim(ledger, 1, Terms(seconds=1))

    def until():
        with ledger() as session:
            return session.get_one(Quiz, 1).lease_until

    first = until()
    with lease.kept_alive():
        wait_for(lambda: until() > first + 1)
