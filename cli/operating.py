"""An admin's commands: `quizmark plugin`, `doctor`, `status` and `backup`."""

from pathlib import Path

import click

file_to_write = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", default="local_quizmark.zip", type=file_to_write)
def plugin(file: Path) -> None:
    """Write the Moodle plugin as a ZIP file."""
    from worker.files import write_whole
    from worker.operations.plugin import plugin_zip

    write_whole(plugin_zip(), file)
    click.echo(f"Wrote {file}. Upload it under Site administration > Plugins > Install plugins.")


@click.command()
def doctor() -> None:
    """Try the connection with Moodle in both directions, and say how to mend it."""
    from worker.moodle.client import Moodle
    from worker.operations.doctor import faults
    from worker.settings import Settings, load_settings

    settings = load_settings(Settings)
    found = list(faults(settings, Moodle.of(settings, patient=False)))
    for fault in found:
        click.echo(f"- {fault}")
    if not found:
        click.echo("Moodle and the service reach each other, and nothing is amiss.")
    click.get_current_context().exit(bool(found))


@click.command()
@click.option("--retry", is_flag=True, help="First try again all that failed or was set aside.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, of the service's side only.")
def status(retry: bool, as_json: bool) -> None:
    """Show the backlog and its age, the last error and the failed items. Exits 1 on a problem."""
    from worker.moodle.client import Moodle
    from worker.moodle.replies import MoodleError
    from worker.operations import status as report
    from worker.operations.doctor import of_outbox
    from worker.settings import Settings, load_settings
    from worker.store.database import open_ledger

    settings = load_settings(Settings)
    with open_ledger(settings, existing=True).begin() as session:
        if retry:
            report.retry(session)
        found = report.status_of(session)
    if as_json:
        click.echo(found.model_dump_json(indent=2))
        click.get_current_context().exit(bool(found.problems))
    click.echo(f"In the service: {found.waiting} events waiting, the oldest for {found.age} s.")
    try:
        plugin = Moodle.of(settings, patient=False).status()
        click.echo(f"In Moodle: {plugin.waiting} events waiting, the oldest for {plugin.age} s.")
        found.problems += of_outbox(plugin)
    except MoodleError as error:
        found.problems += [str(error)] * (str(error) not in found.problems)
    for problem in found.problems:
        click.echo(f"- {problem}")
    for one in found.failed:
        question = f", question {one.slot}" if one.slot else ""
        click.echo(f"  Quiz {one.quiz}, attempt {one.attempt}{question}: {one.reason}")
    again = "Once the cause is mended, run `quizmark status --retry`."
    click.echo(again if found.problems else "Nothing is overdue, and nothing has failed.")
    click.get_current_context().exit(bool(found.problems))


@click.command()
@click.argument("file", type=file_to_write)
def backup(file: Path) -> None:
    """Copy the SQLite ledger to a new FILE, safely while the service runs."""
    from worker.settings import Settings, load_settings
    from worker.store.database import back_up

    back_up(load_settings(Settings), file)
