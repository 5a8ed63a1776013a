"""`quizmark train` and `quizmark export`."""

from importlib.util import find_spec
from pathlib import Path

import click

from worker.errors import QuizmarkError

data_argument = click.argument(
    "data", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
model_option = click.option(
    "--model", type=click.Choice(["bilstm", "lstm"]), default="bilstm", show_default=True
)
run_option = click.option(
    "--run",
    default="runs",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for labels and checkpoints. A run that was stopped resumes from it.",
)
output_option = click.option(
    "--output", type=click.Path(dir_okay=False, path_type=Path), help="Default: MODEL.onnx."
)


def _need_training_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise QuizmarkError(
            "Training needs the extra `train`. In a checkout: pip install '.[train]'"
        )


@click.command()
@data_argument
@model_option
@run_option
@output_option
@click.option("--seed", default=0, show_default=True)
def train(data: Path, model: str, run: Path, output: Path | None, seed: int) -> None:
    """Train a grader on the DATA folder, calibrate it, and export it."""
    _need_training_extra()
    from export.recipe import train_grader

    train_grader(data, run, model, seed)
    click.get_current_context().invoke(export, model=model, run=run, output=output)


@click.command()
@model_option
@run_option
@output_option
def export(model: str, run: Path, output: Path | None) -> None:
    """Write a trained grader as one ONNX file, which --model can load."""
    _need_training_extra()
    from export.onnx_file import export_run

    output = output or Path(f"{model}.onnx")
    export_run(run / model, output)
    click.echo(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB).", err=True)
