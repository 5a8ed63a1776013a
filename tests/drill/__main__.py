"""`make drill`: against the stand-in, or against the site that QUIZMARK_LIVE_URL names."""

import os
import time

import click

from tests.drill.drill import drill
from tests.moodle_sites.live import LiveSite
from tests.moodle_sites.stand_in import StandIn

SETUPS = {"embedded": False, "shared": True}


@click.command()
@click.option("--seeds", default=1, help="How many seeds, one after another.")
@click.option("--answers", default=10_000)
@click.option("--setup", "setups", multiple=True, default=[*SETUPS], type=click.Choice(SETUPS))
@click.option(
    "--without-sweep", is_flag=True, help="Take out what mends lost events. It must fail."
)
def main(seeds, answers, setups, without_sweep):
    live = os.environ.get("QUIZMARK_LIVE_URL"), os.environ.get("QUIZMARK_LIVE_DIR")
    for seed in range(seeds):
        for setup in setups:
            site, started = LiveSite(*live) if all(live) else StandIn(), time.monotonic()
            left, done = drill(site, seed, answers, SETUPS[setup], without_sweep, 6 * site.patience)
            site.stop()
            took = f"{time.monotonic() - started:.0f} s"
            click.echo(f"Seed {seed}, {setup}, {site.name}: {done}, {len(left)} wrong, {took}")
            if left:
                raise click.ClickException("\n".join(left[:20]))


main()
