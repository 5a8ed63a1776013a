from tests.drill.drill import drill


def test_no_mark_is_lost_doubled_or_changed_on_redis_and_postgresql(site):
    assert drill(site, 0, 500, shared=True)[0] == []


def test_the_drill_fails_without_the_sweep_and_only_for_lost_events(site):
    left, _ = drill(site, 0, 500, shared=False, without_sweep=True)
    assert left
    assert all("never read" in fault or "the ledger" in fault for fault in left)
