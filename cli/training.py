"""`quizmark train` and `quizmark export`."""

from importlib.util import find_spec
from pathlib import Path

import click

from worker.errors import QuizmarkError

GRADERS = ("bilstm", "lstm")
data_argument = click.argument(
    "data", type=click.Path(exists=True, file_okay=False, path_type=Path)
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
@click.option(
    "--model",
    type=click.Choice([*GRADERS, "tagger", "generator"]),
    default="bilstm",
    show_default=True,
)
@run_option
@output_option
@click.option("--seed", default=0, show_default=True)
def train(data: Path, model: str, run: Path, output: Path | None, seed: int) -> None:
    """Train a model on the DATA folder, and write it as ONNX."""
    _need_training_extra()
    from export import recipe

    recipe.begin(data, run / model, seed)
    if model in GRADERS:
        recipe.train_grader(data, run, model, seed)
        click.get_current_context().invoke(export, model=model, run=run, output=output)
        return
    from export.questions.recipe import train_model

    output = output or Path(f"{model}.onnx")
    for part, content in train_model(data, run, model, seed).items():
        _write(content, output.with_stem(output.stem + part))


@click.command()
@click.option("--model", type=click.Choice(GRADERS), default="bilstm", show_default=True)
@run_option
@output_option
def export(model: str, run: Path, output: Path | None) -> None:
    """Write a trained grader as one ONNX file, which --model can load."""
    _need_training_extra()
    from export.onnx_file import as_onnx, load_run

    _write(as_onnx(*load_run(run / model)), output or Path(f"{model}.onnx"))


def _write(content: bytes, output: Path) -> None:
    from worker.files import write_whole

    write_whole(content, output)
    click.echo(f"Wrote {output} ({len(content) / 1e6:.1f} MB).", err=True)
